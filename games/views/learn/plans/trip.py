from dataclasses import replace
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.display.hourly import ROUNDS_AN_HOUR
from games.display.learn.rule_sets import RuleSet
from games.display.plans.trip import Trip, about_mistakes, outcomes, verdict
from games.forms.plans import TripForm
from games.selectors.coach.indices import setup_for
from games.selectors.coach.skill import measured_mistakes
from games.simulator.plans import SHUFFLE_ROUNDS, Trips
from games.strategy.counting import HI_LO
from games.views.learn.choosing import explains_bad_address, rule_set_at
from games.views.visitors import viewer

from .page import SEED, Answer, render_plan, simulate, starting_bet

ROUNDS = 100_000_000
PERFECT = "Perfect basic strategy"


@require_safe
@never_cache
@explains_bad_address
def trip(request: HttpRequest, key: str) -> HttpResponse:
    rule_set = rule_set_at(key)
    bet = starting_bet(request, "trip", rule_set)
    defaults = {"money": str(20 * bet), "bet": str(bet), "hours": 4, "pace": ROUNDS_AN_HOUR}
    form = TripForm(request.GET, defaults)
    return render_plan(request, "trip", rule_set, form, partial(_answer, request, rule_set, form))


def _answer(request: HttpRequest, rule_set: RuleSet, form: TripForm) -> Answer:
    typed = form.cleaned_data
    trip = Trip(typed["money"], typed["bet"], typed["hours"], typed["pace"])
    setup = setup_for(rule_set.rules, HI_LO, with_indices=False)
    trips = ROUNDS // (trip.rounds + SHUFFLE_ROUNDS)
    plans = {PERFECT: Trips(trips, trip.rounds, trip.money / trip.bet, SEED)}

    mistakes_note = ""
    if typed["mistakes"] is None:
        measured = measured_mistakes(viewer(request))
        mistakes_note = about_mistakes(measured)
        cost = round(measured.cost.value, 4) if measured else 0
        title = "With your mistakes"
    else:
        cost = round(typed["mistakes"] / 100, 4)
        title = f"With mistakes of {100 * cost:g}%"
    if cost > 0:
        plans[title] = replace(plans[PERFECT], mistakes=cost)

    runs = {title: simulate(request, setup, plan) for title, plan in plans.items()}
    slowest = min(runs.values(), key=lambda run: (not run.was_stopped, run.share))
    shown: dict[str, Any] = {}
    if all(run.result for run in runs.values()):
        tallies = {title: run.result for title, run in runs.items()}
        shown = {
            "verdict": verdict(tallies[PERFECT], setup.playbook.book.edge),
            "outcomes": outcomes(trip, tallies),
            "mistakes_note": mistakes_note,
            "size": f"{slowest.result.trips:,} trips of {trip.rounds:,} rounds",
        }
    return Answer(slowest, shown, next_query={})
