"""Finds the player behind a request, or makes a guest."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.views.decorators.cache import never_cache

from games import once
from games.models import Player
from games.selectors import entry
from games.selectors.nicknames import allowed_nickname
from games.selectors.public.table import TableView
from games.selectors.wallet import HasLimits, house_wallet_of, shortfall_at
from games.services import limits
from games.services.nicknames import set_nickname
from games.services.players import guest_for
from games.services.table.shortfalls import explain_shortfall

MODEL_BACKEND = "games.views.sessions.ModelBackend"


def viewer(request: HttpRequest) -> Player | None:
    user = request.user
    if not isinstance(user, Player):
        return None
    return getattr(user, "_wrapped", user)  # Django's lazy proxy slows every attribute.


def for_players(view: Callable[..., HttpResponseBase]) -> Callable[..., Any]:
    """Hands the view its player, guests included. Anyone else is asked to sign in."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if player := viewer(request):
            return view(request, player, **arguments)
        return redirect_to_login(request.get_full_path())

    return guarded


def browser_secret(request: HttpRequest) -> str:
    """Identifies a browser that has no sign-in yet, in all its tabs. It changes at sign-in."""
    return request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")


def player_or_new_guest(request: HttpRequest) -> Player:
    """Call it only from a POST that has passed the CSRF check. A GET must never make a guest."""
    if player := viewer(request):
        return player
    csrf_secret = request.META.get("CSRF_COOKIE")
    limits.spend("guests", request.META["REMOTE_ADDR"])
    guest = guest_for(browser_secret(request))
    login(request, guest, MODEL_BACKEND)
    # Django changes the CSRF secret at sign-in, which would break the forms in a visitor's
    # other tabs. A new guest has nothing to steal yet, and it still changes at sign-up.
    if csrf_secret:
        request.META["CSRF_COOKIE"] = csrf_secret
    return guest


def take_nickname(request: HttpRequest, typed: str) -> None:
    """The nickname is checked first, so that a refused one makes no guest. A blank is no change."""
    nickname = allowed_nickname(typed, viewer(request))
    if nickname:
        set_nickname(player_or_new_guest(request), nickname)


def remember_seat(request: HttpRequest, response: HttpResponse, table: TableView) -> None:
    """Has the browser note who sat here from it, in case the host removes them."""
    player = viewer(request)
    if player is None or table.you is None or table.you.is_host or table.match:
        return
    seats = entry.seats_in(request.COOKIES)
    seat = (table.id, player.pk)
    if seat not in seats:
        response.set_cookie(
            entry.SEATS_COOKIE,
            entry.cookie_for([*seats, seat]),
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )


def turn_away_if_short(request: HttpRequest, place: HasLimits) -> bool:
    """Returns True, and leaves a message, if the visitor cannot afford the minimum bet."""
    shortfall = shortfall_at(place, house_wallet_of(viewer(request)))
    if shortfall:
        messages.warning(request, explain_shortfall(shortfall))
        once.refuse(request)
    return shortfall is not None
