from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.models import Player
from games.selectors.snapshot import snapshot
from games.services import accounts
from games.views.history import problems_of
from games.views.visitors import for_players, viewer

from . import charts
from .chance import check
from .heat_map import heat_map
from .leaderboards import BoardFilter
from .stats import StatsFilter


@require_safe
@never_cache
def stats(request: HttpRequest) -> HttpResponse:
    player, form = viewer(request), StatsFilter(request.GET)
    context: dict[str, Any] = {"form": form}
    if form.is_valid() and player:
        selection = form.selection(player)
        with snapshot():
            figures, stretches, heat = selection.figures(), selection.stretches(), selection.heat()
            few = figures.rounds <= charts.MAX_POINTS
            money = selection.round_by_round(figures.rounds) if few else stretches
        if figures.rounds:
            chance = figures.rounds, figures.blackjacks_expected
            context |= {
                "figures": figures,
                "predicted": round(figures.house_edge + figures.decisions_value),
                "winnings": charts.winnings(money) if figures.wagered else None,
                "accuracy": charts.accuracy(stretches),
                "heat": heat_map(heat, form.cleaned_data["casino"]) if heat else None,
                "checks": [
                    check("You", figures.blackjacks, *chance),
                    check("The dealer", figures.dealer_blackjacks, *chance),
                ],
            }
    return render(request, "scoreboard/stats.html", context)


@require_safe
@never_cache
def leaderboard(request: HttpRequest) -> HttpResponse:
    form = BoardFilter(request.GET)
    if not form.is_valid():
        raise BadRequest(problems_of(form))
    return render(
        request, "scoreboard/leaderboard.html", {"board": form.leaderboard(viewer(request))}
    )


@require_POST
@for_players
def choose_ranking(request: HttpRequest, player: Player) -> HttpResponse:
    accounts.choose_ranking(player, ranked=request.POST.get("ranked") == "yes")
    return redirect("leaderboard")
