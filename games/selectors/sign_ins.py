"""Whose sign-in a request's cookies or token hold."""

from collections.abc import Mapping

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest

from games.models import Player, Token
from games.models.compiled_sql import Query
from games.models.ids import digest

# Older sign-ins have Django's name. It may be another site's cookie, so it is only ever read.
OLD_COOKIE_NAME = "sessionid"

# Every move begins with one of these.
_PLAYER = Query(lambda key: Player.objects.filter(pk=key).order_by(), 1)
_TOKEN = Query(
    lambda value: Token.objects.filter(digest=value).select_related("player").order_by(), "digest"
)


def active_player(player_id: int) -> Player | None:
    player = _PLAYER.first(player_id)
    return player if player and player.is_active else None


def valid_token(key: str) -> Token | None:
    token = _TOKEN.first(digest(key))
    return token if token and token.player.is_active else None


def session_key_in(cookies: Mapping[str, str]) -> str | None:
    """None for a key that Django could not have made. PostgreSQL would raise on a NUL."""
    key = cookies.get(settings.SESSION_COOKIE_NAME) or cookies.get(OLD_COOKIE_NAME, "")
    return key if key.isascii() and key.isalnum() else None


def signed_in_player(cookies: Mapping[str, str]) -> Player | None:
    """For a socket, which passes through no middleware."""
    request = HttpRequest()
    request.session = SessionStore(session_key_in(cookies))
    user = get_user(request)
    return user if isinstance(user, Player) else None
