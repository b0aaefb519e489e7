"""The chooser, where a player says which game Play opens."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache

from games.display.amounts import limits
from games.forms.game import GameForm
from games.models import Casino, Game
from games.once import BRIEFLY, once, remember
from games.selectors.my_game import game_of
from games.selectors.wallet import balance_of
from games.services.my_game import choose_game

from .game_forms import answers_in, render_game_form, with_preview
from .lobby import back_to_deal, take_solo_seat
from .visitors import player_or_new_guest, viewer


@never_cache
@with_preview
@once(on_repeat=back_to_deal, lasts=BRIEFLY)
def chooser(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    """It starts from the casino in the address, or else from the player's game."""
    my_game = game_of(viewer(request))
    start = Game.at(get_object_or_404(Casino, slug=slug)) if slug else my_game
    form = GameForm(answers_in(request), start=start)
    if request.method == "POST" and form.is_valid():
        return _choose(request, form.game)
    return render_game_form(
        request, "lobby/chooser.html", form, my_game=my_game, casinos=Casino.objects.all()
    )


def _choose(request: HttpRequest, game: Game) -> HttpResponse:
    player = player_or_new_guest(request)
    choose_game(player, game)
    # If the game is out of reach, the lobby says why, and that it was saved all the same.
    if "play" in request.POST and balance_of(player) >= game.limits.min_bet:
        return take_solo_seat(request, game)
    remember(request)  # A repeat chooses again, in case another tab has chosen meanwhile.
    messages.success(request, f"Your game is now {game.name}: {limits(game.limits).lower()}.")
    return redirect("lobby")
