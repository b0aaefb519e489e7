from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from games.display.learn.chart import (
    COLUMNS,
    cell_bars,
    condensed,
    entries_of,
    entry_for,
    legend,
    sections,
)
from games.display.learn.indices import advice, index_list, marks_by_cell
from games.display.learn.menus import rules_menu
from games.display.learn.rule_sets import RuleSet
from games.selectors.coach.books import book_for
from games.selectors.coach.indices import indices_for
from games.strategy.chart import CELLS
from games.strategy.counting import SYSTEMS
from games.strategy.indices import IndexPlay

from .choosing import chosen_rule_set, chosen_system, explains_bad_address, rule_set_at


@require_safe
@never_cache
@explains_bad_address
def my_chart(request: HttpRequest) -> HttpResponse:
    """It redirects, so that the address in the browser shows a friend the same chart."""
    url = chosen_rule_set(request).chart_url
    cell = request.GET.get("cell")
    system = chosen_system(request)
    query = [f"count={system.key}"] if system else []
    if cell in CELLS:
        query.append(f"cell={cell}#{cell}")
    return redirect(f"{url}?{'&'.join(query)}" if query else url)


@require_safe
@vary_on_headers("HX-Request")
@explains_bad_address
def chart(request: HttpRequest, key: str) -> HttpResponse:
    rule_set = rule_set_at(key)
    system = chosen_system(request)
    plays = indices_for(rule_set.rules, system) if system else ()
    query = f"count={system.key}&" if system else ""
    context = {
        "rule_set": rule_set,
        "system": system,
        "query": query,
        **_chosen_cell(request, rule_set, plays),
    }
    if "HX-Request" in request.headers:
        return render(request, "learn/charts/cell.html", context)
    book = book_for(rule_set.rules)
    entries = entries_of(book)
    marks = marks_by_cell(book, plays)
    my_url = reverse("my_chart")
    ending = f"?count={system.key}" if system else ""
    context |= {
        "menu": rules_menu(rule_set, lambda other: other.chart_url + ending, my_url + ending),
        "address": request.build_absolute_uri(rule_set.chart_url + ending),
        "systems": SYSTEMS.values(),
        "indices": system and index_list(system, plays),
        "columns": COLUMNS,
        "sections": sections({key: (entry, marks.get(key)) for key, entry in entries.items()}),
        "legend": legend(entries.values()),
    }
    return render(request, "learn/charts/chart.html", context)


def _chosen_cell(
    request: HttpRequest, rule_set: RuleSet, plays: Sequence[IndexPlay]
) -> dict[str, Any]:
    book = book_for(rule_set.rules)
    key = request.GET.get("cell", "")
    if key not in book.values:
        return {}
    cell = CELLS[key]
    return {
        "cell": cell,
        "entry": entry_for(book, cell),
        "bars": cell_bars(rule_set, book, cell),
        "by_count": [advice(play) for play in plays if play.cell == key],
    }


@require_safe
@explains_bad_address
def wallet_card(request: HttpRequest, key: str) -> HttpResponse:
    rule_set = rule_set_at(key)
    entries = entries_of(book_for(rule_set.rules))
    tables = [(title, condensed(title, rows)) for title, rows in sections(entries).items()]
    context = {
        "rule_set": rule_set,
        "columns": COLUMNS,
        "front": tables[:1],
        "back": tables[1:],
        "legend": legend(entries.values()),
    }
    return render(request, "learn/charts/wallet_card.html", context)


@require_safe
@explains_bad_address
def chart_edge(request: HttpRequest, key: str) -> HttpResponse:
    """The edge alone, for a page that would not wait for it."""
    return render(request, "learn/charts/edge.html", {"rule_set": rule_set_at(key)})
