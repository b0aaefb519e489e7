from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.display.learn.guide import DRILLS, order_of_thought, thumbs_for
from games.display.learn.menus import rules_menu
from games.display.learn.rule_sets import RuleSet
from games.models import Casino
from games.selectors.coach.books import book_for
from games.strategy.position import ACE, unseen_after
from games.strategy.values import insurance_value

from .choosing import chosen_rule_set, explains_bad_address, my_rule_set


@require_safe
@never_cache
def learn(request: HttpRequest) -> HttpResponse:
    charts = [
        RuleSet.of_casino(casino) for casino in Casino.objects.order_by("-is_real_world", "pk")
    ]
    context = {"mine": my_rule_set(request), "charts": charts, "drills": DRILLS}
    return render(request, "learn/learn.html", context)


@require_safe
@never_cache
@explains_bad_address
def basics(request: HttpRequest) -> HttpResponse:
    rule_set = chosen_rule_set(request)
    insurance = insurance_value(unseen_after(rule_set.rules.decks, [ACE]))
    context = {
        "rule_set": rule_set,
        "thumbs": thumbs_for(book_for(rule_set.rules)),
        "order_of_thought": order_of_thought(rule_set.rules),
        "insurance_loss": f"{-insurance:.1%}",
        "menu": rules_menu(rule_set, lambda other: f"?{other.query_string}", request.path),
    }
    return render(request, "learn/basics.html", context)
