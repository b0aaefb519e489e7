from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.display.learn.course.mastery_chart import mastery_chart
from games.display.learn.course.steps import steps_of
from games.display.learn.guide import order_of_thought, thumbs_for
from games.display.learn.menus import rules_menu
from games.display.learn.rule_sets import RuleSet
from games.models import Casino
from games.selectors.coach.books import book_for
from games.selectors.course.progress import read_progress
from games.strategy.position import ACE, unseen_after
from games.strategy.values import insurance_value
from games.views.visitors import viewer

from .choosing import chosen_rule_set, explains_bad_address


@require_safe
@never_cache
def learn(request: HttpRequest) -> HttpResponse:
    charts = [
        RuleSet.of_casino(casino) for casino in Casino.objects.order_by("-is_real_world", "pk")
    ]
    progress = read_progress(viewer(request))
    context = {
        "mine": RuleSet.of_game(progress.game),
        "progress": progress,
        "steps": steps_of(progress),
        "chart": mastery_chart(progress),
        "charts": charts,
    }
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
