"""Who is asking."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth import login
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.views.decorators.cache import never_cache

from games.models import Player
from games.services import limits
from games.services.players import create_guest

MODEL_BACKEND = "games.views.sessions.ModelBackend"


def viewer(request: HttpRequest) -> Player | None:
    if not isinstance(user := request.user, Player):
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


def player_or_new_guest(request: HttpRequest) -> Player:
    """For CSRF-checked POSTs only: a GET never makes a guest."""
    if player := viewer(request):
        return player
    csrf_secret = request.META.get("CSRF_COOKIE")
    limits.spend("guests", request.META["REMOTE_ADDR"])
    guest = create_guest()
    login(request, guest, MODEL_BACKEND)
    # Django changes the CSRF secret at sign-in, which would break the forms in a visitor's
    # other tabs. A new guest has nothing to steal yet, and it still changes at sign-up.
    if csrf_secret:
        request.META["CSRF_COOKIE"] = csrf_secret
    return guest
