from datetime import timedelta

from django.utils.crypto import get_random_string

from games.models import Player
from games.selectors.bars import bar_notice

from . import receipts
from .errors import Forbidden
from .transactions import writing
from .wallet import open_house_wallet

# Look-alikes such as O and 0 are left out. So is lower case, because names ignore case.
READABLE_CHARACTERS = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"
GUEST_RECEIPT_LIFETIME = timedelta(minutes=1)


def unused_name(prefix: str) -> str:
    """The hyphen is not allowed in a chosen username, so nobody can pass for one of these."""
    while True:
        name = f"{prefix}-{get_random_string(7, READABLE_CHARACTERS)}"
        if not Player.objects.named(name).exists():
            return name


def create_guest() -> Player:
    with writing():
        guest = Player(username=unused_name("Guest"), is_guest=True)
        guest.set_unusable_password()
        guest.save()
        open_house_wallet(guest)
    return guest


def guest_for(browser_secret: str) -> Player:
    """A new guest, or the one just made for this secret, whose cookie may still be on its way."""
    if not browser_secret:
        return create_guest()
    with writing():
        receipt, is_first = receipts.claim(
            receipts.key_of("guest", browser_secret), GUEST_RECEIPT_LIFETIME
        )
        guests = Player.objects.filter(is_guest=True, is_active=True)
        guest = None if is_first else guests.filter(pk=receipt.outcome["player"]).first()
        if guest is None:
            guest = create_guest()
            receipts.complete(receipt, {"player": guest.pk})
        return guest


def refuse_if_barred(player: Player) -> None:
    """Goes by the row as it was read, and so costs no query."""
    if player.is_barred:
        raise Forbidden(bar_notice(player))


def lock_player(player: Player) -> Player:
    """The row as it is now. Until the transaction ends, nobody else can bar or rename them."""
    return Player.objects.select_for_update(no_key=True).get(pk=player.pk)
