"""Whose sign-in a request's cookies hold."""

from collections.abc import Mapping

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest

from games.models import Player

# Older sign-ins have Django's name. It may be another site's cookie, so it is only ever read.
OLD_COOKIE_NAME = "sessionid"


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
