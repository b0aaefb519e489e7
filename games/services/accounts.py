"""Signing up, passwords, recovery codes and deletion."""

import contextlib
import re
import secrets
import textwrap
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.db import IntegrityError
from django.db.models import QuerySet
from django.utils.crypto import constant_time_compare

from games.engine.errors import Invalid
from games.models import MyGame, Player, Seat
from games.models.ids import digest

from . import receipts
from .course import enrolment
from .errors import Forbidden
from .matches.entering import leave_waiting_rooms
from .nicknames import show_new_name
from .players import READABLE_CHARACTERS, create_guest, lock_player, refuse_if_barred, unused_name
from .table import seating
from .transactions import writing
from .wallet import lock_wallets, open_house_wallet

# Each character holds 5 bits, so a code holds 120.
CODE_LENGTH = 24
GROUP_LENGTH = 4
SIGN_UP_RECEIPT_LIFETIME = timedelta(minutes=15)
DELETED_PREFIX = "Deleted"


def sign_up(
    guest: Player | None, username: str, password: str, code: str = "", browser_secret: str = ""
) -> tuple[Player, str]:
    """Turns the guest into an account, so chips and history stay. Returns it and a recovery code.

    Tabs that share a `browser_secret` make one account between them.
    """
    hashed = make_password(password)  # Hashing is slow, so it stays out of the transaction.
    try:
        with writing():
            if guest:
                refuse_if_barred(lock_player(guest))  # Signing up would give them a new name.
            _check_username(username)
            player = guest or create_guest()
            row = Player.objects.filter(pk=player.pk, is_guest=True)
            updated = row.update(username=username, password=hashed, is_guest=False)
            if not updated:
                raise Invalid("You have already signed up.")
            if browser_secret:
                _claim_sign_up(browser_secret, player)
            player.refresh_from_db()
            code = replace_recovery_code(player, code)
    except IntegrityError:
        raise Invalid("That username is taken.", "username") from None
    show_new_name(player)
    return player, code


def _check_username(username: str) -> None:
    if Player.objects.named(username).exists():
        return  # The unique index refuses it, unless a repeat of this sign-up is refused first.
    objection = Player.objects.objection_to_name(username)
    if objection:
        raise Invalid(objection, "username")


def _claim_sign_up(browser_secret: str, player: Player) -> None:
    receipt, is_first = receipts.claim(
        receipts.key_of("sign-up", browser_secret), SIGN_UP_RECEIPT_LIFETIME
    )
    if not is_first:
        raise Invalid("You have already signed up.")
    receipts.complete(receipt, {"player": player.pk})


def just_signed_up(browser_secret: str) -> Player | None:
    receipt = receipts.find(receipts.key_of("sign-up", browser_secret))
    return Player.objects.get(pk=receipt.outcome["player"]) if receipt else None


def change_password(player: Player, password: str) -> None:
    """Django ends every sign-in that was made under the old password."""
    player.set_password(password)
    with writing():
        _unless_deleted(player).update(password=player.password)


def extend_sign_in(session: SessionBase) -> bool:
    """Saving a session starts its term again. Returns False if the sign-in has just ended."""
    try:
        with writing():
            session.save()
    except UpdateError:
        return False
    return True


def choose_ranking(player: Player, *, ranked: bool) -> None:
    player.is_ranked = ranked
    with writing():
        player.save(update_fields=["is_ranked"])


def code_from(secret: bytes) -> str:
    letters = "".join(
        READABLE_CHARACTERS[byte % len(READABLE_CHARACTERS)] for byte in secret[:CODE_LENGTH]
    )
    return "-".join(textwrap.wrap(letters, GROUP_LENGTH))


def replace_recovery_code(player: Player, code: str = "") -> str:
    code = code or code_from(secrets.token_bytes(CODE_LENGTH))
    player.recovery_digest = _code_digest(code)
    with writing():
        _unless_deleted(player).update(recovery_digest=player.recovery_digest)
    return code


def is_recovery_code(player: Player, code: str) -> bool:
    return constant_time_compare(player.recovery_digest, _code_digest(code))


def recover(player: Player, code: str, password: str, next_code: str = "") -> str:
    """Spends the code, ends every sign-in and token, and returns the next code."""
    player.set_password(password)
    with writing():
        row = Player.objects.filter(pk=player.pk, recovery_digest=_code_digest(code))
        updated = row.update(password=player.password)
        if not updated:
            raise Invalid("That code has already been used.", "code")
        player.tokens.all().delete()
        return replace_recovery_code(player, next_code)


def delete_account(player: Player) -> None:
    """Keeps the row without its name, so that the ledger and shared rounds stay whole."""
    with writing():
        # Whoever takes a seat holds this lock too. So each seat is either there to be left
        # below, with its bet, or is refused because the account is closed.
        lock_wallets([open_house_wallet(player)])
        # The row is locked before its tokens, in the same order as in `recover`.
        Player.objects.filter(pk=player.pk).update(
            username=unused_name(DELETED_PREFIX),
            nickname="",
            password=make_password(None),
            recovery_digest="",
            last_login=None,
            is_active=False,
            is_staff=False,
            is_superuser=False,
        )
        player.tokens.all().delete()
        MyGame.objects.filter(player=player).delete()
        enrolment.forget(player)
        player.groups.clear()
        player.user_permissions.clear()
    # The wallet's lock is released first, because a table must be locked before a wallet.
    leave_waiting_rooms(player)
    _leave_all(player.seats.all())


def unseat_deleted_accounts() -> None:
    """Finishes any deletion that a crash or an outage cut short."""
    seats = Seat.objects.filter(player__is_active=False)
    _leave_all(seats.filter(player__username__startswith=f"{DELETED_PREFIX}-"))


def _leave_all(seats: QuerySet[Seat]) -> None:
    for seat in seats.select_related("player"):
        with contextlib.suppress(Forbidden):  # The seat has just gone.
            assert seat.player
            seating.leave(seat.table_id, seat.player)


def _unless_deleted(player: Player) -> QuerySet[Player]:
    """The player's row, unless the account was deleted while this request was on its way."""
    return Player.objects.filter(pk=player.pk).exclude(username__startswith=f"{DELETED_PREFIX}-")


def _code_digest(code: str) -> str:
    """People type a code in either case, and with or without its hyphens."""
    return digest(re.sub(r"[\W_]", "", code).upper())
