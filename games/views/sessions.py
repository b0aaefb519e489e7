from django.contrib.auth import backends

from games.models import Player
from games.selectors.sign_ins import active_player


class ModelBackend(backends.ModelBackend):
    """Sessions store this class's dotted path, so moving it would end them all."""

    def get_user(self, user_id: int) -> Player | None:
        return active_player(user_id)
