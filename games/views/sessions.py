"""Django's sessions and sign-ins, with the two look-ups of every request compiled once."""

from django.contrib.auth import backends
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.models import Player
from games.models.rows import Query

_SESSION = Query(lambda key: Session.objects.filter(pk=key), "key")
_PLAYER = Query(lambda key: Player.objects.filter(pk=key), 1)


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        key = self.session_key or ""
        session = _SESSION.first(key) if key.isascii() and key.isalnum() else None
        if session and session.expire_date > timezone.now():
            return session
        self._session_key = None
        return None


class ModelBackend(backends.ModelBackend):
    def get_user(self, user_id: int) -> Player | None:
        player = _PLAYER.first(user_id)
        return player if player and player.is_active else None
