"""The site's cookies, kept apart from those of other sites on the same host."""

from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib.messages.storage.base import Message
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.messages.storage.fallback import FallbackStorage
from django.contrib.messages.storage.session import SessionStorage
from django.contrib.sessions import middleware
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import patch_vary_headers

from games.selectors.sign_ins import session_key_in
from games.services import accounts
from games.services.errors import OUTAGES

RENEW_EVERY = timedelta(days=1)
# A session does not reveal when its row expires, so its data notes when it was last renewed.
RENEWED_AT = "renewed_at"


class SessionMiddleware(middleware.SessionMiddleware):
    """Also reads the cookie's old name, renews a sign-in that is in use, and deletes no cookie.

    The cookie of an ended session is harmless. Deleting it would let a slow reply to one tab wipe
    out the new key that another tab has just been given.
    """

    def process_request(self, request: HttpRequest) -> None:
        request.session = self.SessionStore(session_key_in(request.COOKIES))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        if session.modified and not session.is_empty():
            return super().process_response(request, response)
        if not session.accessed:
            return response
        patch_vary_headers(response, ["Cookie"])
        # After a failure the session may be unread, and reading it would wait for the database.
        if response.status_code < HTTPStatus.INTERNAL_SERVER_ERROR:
            # The view's work is committed, so a failed renewal must not turn its reply into a 503.
            with suppress(*OUTAGES):
                _keep_alive(request, response)
        return response


def _keep_alive(request: HttpRequest, response: HttpResponse) -> None:
    session = request.session
    is_due = _is_due_for_renewal(session)
    key = session.session_key
    if key is None:
        return
    renewed = False
    if is_due:
        _note_renewal(session)
        renewed = accounts.extend_sign_in(session)
    if renewed or request.COOKIES.get(settings.SESSION_COOKIE_NAME) != key:
        response.set_cookie(
            settings.SESSION_COOKIE_NAME,
            key,
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )


def _is_due_for_renewal(session: SessionBase) -> bool:
    """A sign-in from an older release has no note, and so is renewed at its first visit."""
    renewed_at: float = session.get(RENEWED_AT, 0)
    return renewed_at < (timezone.now() - RENEW_EVERY).timestamp()


def note_sign_in(request: HttpRequest, **signal: Any) -> None:
    """Receives `user_logged_in`. A new sign-in has its whole term ahead of it."""
    _note_renewal(request.session)


def _note_renewal(session: SessionBase) -> None:
    session[RENEWED_AT] = int(timezone.now().timestamp())


class MessageCookie(CookieStorage):
    cookie_name = f"{settings.SESSION_COOKIE_NAME}_messages"


class MessageStorage(FallbackStorage):
    storage_classes = (MessageCookie, SessionStorage)

    def add(self, level: int, message: str, extra_tags: Any = "") -> None:
        """Skips a message that is already waiting, as it is when a form is sent twice."""
        if Message(level, message) not in self:
            super().add(level, message, extra_tags)
