"""The names under which django-axes counts wrong passwords and wrong recovery codes.

Recovery codes are counted apart, so that a forgotten password never locks the way out.
"""

from typing import Any

from axes.helpers import get_client_ip_address
from axes.models import AccessAttempt
from axes.utils import reset
from django.http import HttpRequest

from games.models import Player

CODES = " (recovery code)"


def counted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """An account has one count, in whatever case and by whichever of its names it is tried."""
    typed = str((credentials or request.POST).get("username") or "")
    player = Player.objects.signing_in_as(typed) if typed.isprintable() else None
    name = (player.username if player else typed).lower()
    return name + CODES if credentials and "code" in credentials else name


def forgive(request: HttpRequest, credentials: dict[str, Any]) -> None:
    """Starts the count again after a right answer. django-axes does so only at a sign-in."""
    reset(ip=get_client_ip_address(request), username=counted_name(request, credentials))


def move_counts(old_name: str, new_name: str) -> None:
    """A renamed account keeps its locks, and the list of them does not keep its old name."""
    for suffix in ("", CODES):
        attempts = AccessAttempt.objects.filter(username=old_name.lower() + suffix)
        # The form that was sent is kept beside the count, and has the name in it too.
        attempts.update(username=new_name.lower() + suffix, get_data="", post_data="")
