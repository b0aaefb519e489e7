"""What the chooser and the host's page share: a game's form beside its placard.

The address may hold a draft of the form. So a reload loses nothing, and without JavaScript a button
can ask for the draft's house edge.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.display.coaching import edge_in_words
from games.display.hourly import ROUNDS_AN_HOUR, cost_of_changes, hourly_result
from games.forms.game import GameForm
from games.models import Game
from games.selectors.wallet import house_wallet_of, shortfall_at
from games.services.table.shortfalls import explain_shortfall

from .visitors import viewer

NOT_IN_A_DRAFT = ("csrfmiddlewaretoken", "client_seed", "preview")


def with_preview(view: Callable[..., Any]) -> Callable[..., Any]:
    """The preview button leads to the draft's address, since only a GET can wait for a book."""

    @wraps(view)
    def previewing(request: HttpRequest, **arguments: Any) -> Any:
        if "preview" not in request.POST:
            return view(request, **arguments)
        draft = request.POST.copy()
        for name in NOT_IN_A_DRAFT:
            draft.pop(name, None)
        return redirect(f"{request.path}?{draft.urlencode()}#verdict")

    return previewing


def answers_in(request: HttpRequest) -> dict[str, str] | None:
    if request.method == "POST":
        return request.POST.dict()
    return request.GET.dict() if "decks" in request.GET else None


def render_game_form(
    request: HttpRequest, template: str, form: GameForm, **context: Any
) -> HttpResponse:
    """The page's script asks for the placard alone. A form that is refused gets no figures."""
    if not form.errors:
        context |= _verdict(request, form.game)
    if "X-Placard" in request.headers:
        template = "lobby/placard.html"
    return render(request, template, {"form": form, **context})


def _verdict(request: HttpRequest, game: Game) -> dict[str, Any]:
    shortfall = shortfall_at(game, house_wallet_of(viewer(request)))
    return {
        "game": game,
        "edge": edge_in_words(game.rules),
        "hourly_result": hourly_result(game),
        "cost_of_changes": cost_of_changes(game),
        "rounds_an_hour": ROUNDS_AN_HOUR,
        "shortfall": explain_shortfall(shortfall) if shortfall else "",
    }
