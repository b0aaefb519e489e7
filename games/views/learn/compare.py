from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.display.learn import comparison
from games.display.learn.chart import COLUMNS, legend, sections
from games.display.learn.menus import Menu, rules_menu
from games.display.learn.rule_sets import RuleSet, comparison_url
from games.models import Casino
from games.selectors.coach.books import book_for

from .choosing import explains_bad_address, my_rule_set, rule_set_at


@require_safe
@never_cache
@explains_bad_address
def start_comparing(request: HttpRequest) -> HttpResponse:
    """A side that the address leaves out is the visitor's own game."""
    first_key = request.GET.get("first")
    second_key = request.GET.get("second")
    first = rule_set_at(first_key) if first_key else my_rule_set(request)
    second = rule_set_at(second_key) if second_key else my_rule_set(request)
    if first == second and not second_key:
        second = _another_casino(first)
    return redirect(comparison_url(first, second))


def _another_casino(rule_set: RuleSet) -> RuleSet:
    """A game compared with itself would show nothing."""
    for casino in Casino.objects.order_by("-is_real_world", "pk"):
        if casino.house_rules != rule_set.rules:
            return RuleSet.of_casino(casino)
    return rule_set


@require_safe
@explains_bad_address
def compare(request: HttpRequest, first_key: str, second_key: str) -> HttpResponse:
    first = rule_set_at(first_key)
    second = rule_set_at(second_key)
    first_book = book_for(first.rules)
    second_book = book_for(second.rules)
    names = comparison.names_of(first, second)
    cells = comparison.compared_cells(first_book, second_book)
    differing = [each for each in cells.values() if each.differs]
    context = {
        "first": first,
        "second": second,
        "names": names,
        "sides": zip(names, (first, second), _menus(first, second), strict=True),
        "verdict": comparison.verdict(names, first_book, second_book),
        "rules": comparison.differing_rules(first.rules, second.rules),
        "columns": COLUMNS,
        "sections": sections(cells),
        "differing": differing,
        "legend": legend(entry for each in cells.values() for entry in (each.first, each.second)),
        "address": request.build_absolute_uri(comparison_url(first, second)),
    }
    return render(request, "learn/charts/compare.html", context)


def _menus(first: RuleSet, second: RuleSet) -> tuple[Menu, Menu]:
    """Each changes its own side, and keeps the other."""
    start = reverse("start_comparing")
    keep_first = f"first={first.key}"
    keep_second = f"second={second.key}"
    return (
        rules_menu(
            first, lambda new: comparison_url(new, second), f"{start}?{keep_second}", keep_second
        ),
        rules_menu(
            second, lambda new: comparison_url(first, new), f"{start}?{keep_first}", keep_first
        ),
    )
