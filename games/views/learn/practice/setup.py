from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.display.practice.progress import progress_chart
from games.display.practice.setup import why_not_countable
from games.engine.errors import Refusal
from games.forms.practice import PracticeForm, as_typed, usual_setup
from games.models import Game, Player, Table
from games.models.practice import PracticeSetup
from games.selectors.coach.indices import indices_for
from games.selectors.my_game import game_of
from games.selectors.practice.progress import graded_shoes, practice_of, practice_table_of
from games.selectors.wallet import house_wallet_of, shortfall_at
from games.services.practice.practice_table import sit_down
from games.services.table.shortfalls import explain_shortfall
from games.strategy.counting import HI_LO, SYSTEMS
from games.views.visitors import player_or_new_guest, viewer

FROM_A_PLAN = ("count", "unit", "ramp")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def practice(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    game = game_of(player)
    table = practice_table_of(player)
    obstacle = why_not_countable(game) or _shortfall(player, game, table)
    form = None if obstacle else _form(request, game, table)
    if request.method == "POST" and form and form.is_valid():
        try:
            table = sit_down(player_or_new_guest(request), game, form.setup)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(table)
    context = {
        "game": game,
        "table": table,
        "obstacle": obstacle,
        "form": form,
        "is_from_a_plan": any(name in request.GET for name in FROM_A_PLAN),
    }
    return render(request, "learn/practice/practice.html", context | _progress(player))


@require_safe
@never_cache
def warm_indices(request: HttpRequest) -> HttpResponse:
    """New indices take seconds. The table asks for them as it opens, so no grading waits."""
    table = practice_table_of(viewer(request))
    if table and table.practice:
        indices_for(table.rules, table.practice.setup.system)
    return HttpResponse(status=204)


def _shortfall(player: Player | None, game: Game, table: Table | None) -> str:
    """One who is seated may have their last chips on the table."""
    shortfall = None if table else shortfall_at(game, house_wallet_of(player))
    return explain_shortfall(shortfall) if shortfall else ""


def _form(request: HttpRequest, game: Game, table: Table | None) -> PracticeForm:
    """It is always bound, so that a ramp which does not suit the game is flagged at once."""
    balance = house_wallet_of(viewer(request)).balance
    current = table.practice.setup if table and table.practice else None
    if request.method == "POST":
        return PracticeForm(request.POST, game, balance, current)
    planned = {name: request.GET[name] for name in FROM_A_PLAN if name in request.GET}
    setup = _last_setup(request, game, balance, current)
    return PracticeForm(as_typed(setup, game) | planned, game, balance, current)


def _last_setup(
    request: HttpRequest, game: Game, balance: int, current: PracticeSetup | None
) -> PracticeSetup:
    """Another system needs another ramp. The other settings are kept."""
    player = viewer(request)
    own_system = player.system if player else HI_LO
    system = SYSTEMS.get(request.GET.get("count", ""), current.system if current else own_system)
    usual = usual_setup(game, system, balance)
    practice = practice_of(player)
    if practice is None:
        return usual
    if practice.setup.system == system:
        return practice.setup
    return replace(practice.setup, count=system.key, unit=usual.unit, ramp=usual.ramp)


def _progress(player: Player | None) -> dict[str, Any]:
    shoes = list(graded_shoes(player))
    return {"practice": practice_of(player), "shoes": shoes, "chart": progress_chart(shoes)}
