from django.utils.crypto import get_random_string

from games.models import Player

from .transactions import writing
from .wallet import open_wallet

# Without look-alikes, and in one case because names are unique in any case.
READABLE = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"


def unused_name(prefix: str) -> str:
    """The hyphen is not allowed in a chosen username, so nobody can pass for one of these."""
    while Player.objects.named(name := f"{prefix}-{get_random_string(7, READABLE)}").exists():
        pass
    return name


def create_guest() -> Player:
    with writing():
        guest = Player(username=unused_name("Guest"), is_guest=True)
        guest.set_unusable_password()
        guest.save()
        open_wallet(guest)
    return guest
