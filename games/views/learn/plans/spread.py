from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.display.learn.rule_sets import RuleSet
from games.display.plans.count_chart import count_chart
from games.display.plans.spread import Spread, about_proposal, figures, steps, verdict
from games.forms.plans import SpreadForm
from games.selectors.coach.indices import has_indices, setup_for
from games.simulator.plans import Rounds
from games.simulator.ramps import spell_ramp, usual_ramp
from games.simulator.risk import best_ramp
from games.simulator.tallies import Tally
from games.strategy.counting import HI_LO, SYSTEMS
from games.views.learn.choosing import explains_bad_address, rule_set_at
from games.views.visitors import viewer

from .page import SEED, Answer, render_plan, simulate, starting_bet

PLAN = Rounds(200_000_000, SEED)
PLAN_WHILE_WAITING = Rounds(5_000_000, SEED)
WAITING = "This is by the chart alone, while the indices are worked out."


@require_safe
@never_cache
@explains_bad_address
def spread(request: HttpRequest, key: str) -> HttpResponse:
    rule_set = rule_set_at(key)
    player = viewer(request)
    unit = starting_bet(request, "spread", rule_set)
    system = SYSTEMS.get(request.GET.get("count", ""), player.system if player else HI_LO)
    defaults = {
        "count": system.key,
        "ramp": spell_ramp(usual_ramp(system)),
        "penetration": f"{100 * rule_set.rules.penetration:g}",
        "plays": "indices",
        "pace": 100,
        "bankroll": str(1000 * unit),
        "unit": str(unit),
        "risk": 5,
        "most": 12,
    }
    form = SpreadForm(request.GET, defaults)
    return render_plan(request, "spread", rule_set, form, partial(_answer, request, rule_set, form))


def _answer(request: HttpRequest, rule_set: RuleSet, form: SpreadForm) -> Answer:
    rules = form.dealt_as_typed(rule_set.rules)
    system = SYSTEMS[form.cleaned_data["count"]]
    wants_indices = form.cleaned_data["plays"] == "indices"
    # New indices take a few seconds, so a page waits for them only once it has something to show.
    is_waiting = wants_indices and "wait" not in request.GET and not has_indices(rules, system)
    setup = setup_for(rules, system, with_indices=wants_indices and not is_waiting)
    progress = simulate(request, setup, PLAN_WHILE_WAITING if is_waiting else PLAN)
    if is_waiting:
        progress = progress._replace(
            share=0, notice=WAITING if progress.result else progress.notice
        )
    if not progress.result:
        return Answer(progress, shown={}, next_query={})
    shown = _shown(form, progress.result, proposes="propose" in request.GET)
    return Answer(progress, shown, next_query={"wait": "1"} if is_waiting else {})


def _shown(form: SpreadForm, tally: Tally, *, proposes: bool) -> dict[str, Any]:
    typed = form.cleaned_data
    spread = Spread(typed["unit"], typed["bankroll"], typed["pace"], typed["risk"] / 100)
    ramp = typed["ramp"]
    shown: dict[str, Any] = {}
    if proposes:
        least = 1 if ramp[0] else 0
        best = best_ramp(tally, spread.units, spread.risk, least, typed["most"])
        ramp = best or ramp
        shown["proposal"] = about_proposal(spread, tally, best, least, typed["most"])
        shown["proposed_ramp"] = spell_ramp(ramp)
        form.data = {**form.data, "ramp": spell_ramp(ramp)}
    round_ = tally.under(ramp)
    return shown | {
        "verdict": verdict(spread, tally, round_),
        "steps": steps(spread, ramp),
        "figures": figures(spread, round_),
        "chart": count_chart(tally),
        "size": f"{round_.rounds:,} rounds",
    }
