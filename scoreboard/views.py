from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.display.problems import problems_of
from games.forms.my_play import MyPlayFilter
from games.models import Player
from games.selectors.snapshot import snapshot
from games.services import accounts
from games.views.visitors import for_players, viewer

from . import charts
from .chance import check_blackjacks
from .forms import BoardFilter
from .heat_map import heat_map
from .leaderboards import read_leaderboard
from .stats import Selection


@require_safe
@never_cache
def stats(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    form = MyPlayFilter(request.GET, tab="stats")
    context: dict[str, Any] = {"form": form}
    if form.is_valid() and player:
        selection = Selection.of(player, form.cleaned_data["casino"], form.when)
        with snapshot():
            figures = selection.figures()
            stretches = selection.stretches()
            money_stretches = selection.money_stretches(stretches)
            heat = selection.heat()
        if figures.rounds:
            expected = figures.blackjacks_expected
            context |= {
                "figures": figures,
                "predicted": round(figures.house_edge + figures.decisions_value),
                "winnings": charts.winnings(money_stretches) if figures.wagered else None,
                "accuracy": charts.accuracy(stretches),
                "heat": heat_map(heat, form.cleaned_data["casino"]) if heat else None,
                "insurance_mistakes": figures.mistakes - sum(count for count, _ in heat.values()),
                "checks": [
                    check_blackjacks("You", figures.blackjacks, figures.rounds, expected),
                    check_blackjacks(
                        "The dealer", figures.dealer_blackjacks, figures.rounds, expected
                    ),
                ],
            }
    return render(request, "scoreboard/stats.html", context)


@require_safe
@never_cache
def leaderboard(request: HttpRequest) -> HttpResponse:
    form = BoardFilter(request.GET)
    if not form.is_valid():
        raise BadRequest(problems_of(form))
    board = read_leaderboard(form.for_page(), viewer(request))
    return render(request, "scoreboard/leaderboard.html", {"board": board})


@require_POST
@for_players
def choose_ranking(request: HttpRequest, player: Player) -> HttpResponse:
    accounts.choose_ranking(player, ranked=request.POST.get("ranked") == "yes")
    return redirect(reverse("leaderboard", query=request.GET))
