from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from games.engine.errors import Refusal
from games.models import Casino, Game, Table
from games.once import BRIEFLY, Note, once, remember
from games.selectors.course.progress import progress_if_any
from games.selectors.lobby import has_open_solo_round, read_lobby
from games.selectors.my_game import game_of
from games.services.table import play, seating

from .visitors import player_or_new_guest, turn_away_if_short, viewer


@require_safe
@never_cache
@gzip_page
def lobby(request: HttpRequest) -> HttpResponse:
    """It is compressed, because its tiles repeat one another and a first visit waits for them."""
    player = viewer(request)
    is_registered = player is not None and not player.is_guest
    context = {
        "lobby": read_lobby(player),
        "progress": progress_if_any(player),
        "is_registered": is_registered,
    }
    return render(request, "lobby/lobby.html", context)


def back_to_deal(request: HttpRequest, note: Note) -> HttpResponse | None:
    """A blackjack is over before a second click arrives, and that click must not deal again."""
    if note and Table.objects.filter(pk=note["table"], version=note["version"]).exists():
        return redirect(reverse("table", args=[note["table"]]) + "?deal")
    return None


@require_POST
@once(on_repeat=back_to_deal, lasts=BRIEFLY)
def play_my_game(request: HttpRequest) -> HttpResponse:
    return take_solo_seat(request, game_of(viewer(request)))


@require_POST
@once(on_repeat=back_to_deal, lasts=BRIEFLY)
def sit_down(request: HttpRequest, slug: str) -> HttpResponse:
    return take_solo_seat(request, Game.at(get_object_or_404(Casino, slug=slug)))


def take_solo_seat(request: HttpRequest, game: Game) -> HttpResponse:
    """Takes the player to their own table. In a game without stakes, it also deals."""
    if not has_open_solo_round(viewer(request), game) and turn_away_if_short(request, game):
        return redirect("lobby")
    player = player_or_new_guest(request)
    remember(request)  # Without a deal, a repeat simply sits down again.
    try:
        table = seating.solo_table(player, game)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("lobby")
    url = reverse("table", args=[table.pk])
    if game.limits.has_stakes:
        return redirect(url)
    try:
        dealt = play.bet(table.pk, player, 0, client_seed=request.POST.get("client_seed", ""))
    except Refusal:
        return redirect(url)  # A hand is already in play.
    remember(request, table=table.pk, version=dealt.version)
    return redirect(f"{url}?deal")
