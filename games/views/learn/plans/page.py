"""What both planners do: answer with what is simulated so far, and have the page ask again."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.display.learn.menus import Menu, rules_menu
from games.display.learn.rule_sets import RuleSet
from games.engine.errors import Invalid
from games.engine.money import DOLLAR, parse_dollars
from games.forms.plans import PlanForm
from games.selectors.my_game import game_of
from games.services import simulations
from games.services.errors import Throttled
from games.simulator.jobs import Progress
from games.simulator.plans import Plan, Setup
from games.views.visitors import viewer

USUAL_BET = 15
BET_FIELDS = {"trip": "bet", "spread": "unit"}
# The same address must give everyone the same figures.
SEED = 1


class Answer(NamedTuple):
    progress: Progress
    shown: dict[str, Any]
    """For the template. It is empty until there is a first result."""
    next_query: dict[str, str]
    """What the next request adds to the form's values."""


def starting_bet(request: HttpRequest, page: str, rule_set: RuleSet) -> int:
    """In dollars: the address's, or else the casino's minimum. The money follows it."""
    with suppress(Invalid):
        return max(parse_dollars(request.GET.get(BET_FIELDS[page], "")) // DOLLAR, 1)
    return (rule_set.casino and rule_set.casino.min_bet // DOLLAR) or USUAL_BET


def simulate(request: HttpRequest, setup: Setup, plan: Plan) -> Progress:
    return simulations.simulate(setup, plan, caller=request.user.pk or request.META["REMOTE_ADDR"])


@require_safe
@never_cache
def for_my_game(request: HttpRequest, page: str) -> HttpResponse:
    """It redirects, so that the address in the browser shows a friend the same plan."""
    game = game_of(viewer(request))
    query = request.GET.dict()
    if game.is_custom and game.limits.min_bet:
        query.setdefault(BET_FIELDS[page], str(game.limits.min_bet // DOLLAR))
    return redirect(reverse(page, args=[RuleSet.of_game(game).key], query=query))


def render_plan(
    request: HttpRequest, page: str, rule_set: RuleSet, form: PlanForm, work: Callable[[], Answer]
) -> HttpResponse:
    answer = None
    refusal = None
    try:
        answer = work() if form.is_valid() else None
    except Throttled as error:
        refusal = error
    query = dict(form.data) | ({"propose": "1"} if "propose" in request.GET else {})
    address = reverse(page, args=[rule_set.key], query=query).replace("%2C", ",")
    next_query = query | (answer.next_query if answer else {})
    context = {
        "page": page,
        "rule_set": rule_set,
        "form": form,
        "answer": answer,
        "refusal": refusal,
        "address": request.build_absolute_uri(address),
        "next_url": reverse(page, args=[rule_set.key], query=next_query),
    }
    if "HX-Request" in request.headers:
        response = render(request, "learn/plans/update.html", context)
    else:
        context["menu"] = _menu(page, rule_set, form)
        response = render(request, f"learn/plans/{page}.html", context)
    if refusal:
        response.status_code = refusal.status
        response["Retry-After"] = refusal.seconds
    return response


def _menu(page: str, rule_set: RuleSet, form: PlanForm) -> Menu:
    """Other rules keep what was typed, but bring their own cut card."""
    kept = {name: value for name, value in form.typed.items() if name != "penetration"}
    return rules_menu(
        rule_set,
        lambda other: reverse(page, args=[other.key], query=kept),
        reverse(f"my_{page}", query=kept),
        f"plan={page}",
    )
