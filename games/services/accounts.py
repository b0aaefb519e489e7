"""Signing up, passwords, recovery codes and deletion."""

import contextlib
import re

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError
from django.utils.crypto import constant_time_compare, get_random_string

from games.engine.errors import Invalid
from games.models import Player
from games.models.ids import digest

from . import seating
from .errors import Forbidden
from .players import READABLE, create_guest, unused_name
from .transactions import writing

# 6 groups of 4 characters, of 5 bits each: 120 bits.
CODE_GROUPS, GROUP_LENGTH = 6, 4


def sign_up(guest: Player | None, username: str, password: str) -> tuple[Player, str]:
    """Names the guest's row, so that chips and history stay. Returns it with a recovery code."""
    hashed = make_password(password)  # Slow on purpose, so not inside the transaction.
    try:
        with writing():
            player = guest or create_guest()
            row = Player.objects.filter(pk=player.pk, is_guest=True)
            if not row.update(username=username, password=hashed, is_guest=False):
                raise Invalid("You have already signed up.")
            player.refresh_from_db()
            return player, replace_recovery_code(player)
    except IntegrityError:
        raise Invalid("That username is taken.", "username") from None


def change_password(player: Player, password: str) -> None:
    """Django ends every sign-in that was made under the old password."""
    player.set_password(password)
    with writing():
        player.save(update_fields=["password"])


def choose_ranking(player: Player, *, ranked: bool) -> None:
    player.is_ranked = ranked
    with writing():
        player.save(update_fields=["is_ranked"])


def replace_recovery_code(player: Player) -> str:
    code = "-".join(get_random_string(GROUP_LENGTH, READABLE) for _ in range(CODE_GROUPS))
    player.recovery_digest = _code_digest(code)
    with writing():
        player.save(update_fields=["recovery_digest"])
    return code


def is_recovery_code(player: Player, code: str) -> bool:
    return constant_time_compare(player.recovery_digest, _code_digest(code))


def recover(player: Player, code: str, password: str) -> str:
    """Spends the code, ends every sign-in and token, and returns the next code."""
    player.set_password(password)
    with writing():
        row = Player.objects.filter(pk=player.pk, recovery_digest=_code_digest(code))
        if not row.update(password=player.password):
            raise Invalid("That code has already been used.", "code")
        player.tokens.all().delete()
        return replace_recovery_code(player)


def delete_account(player: Player) -> None:
    """Keeps the row without its name, so that the ledger and shared rounds stay whole."""
    for table_id in list(player.seats.values_list("table", flat=True)):
        with contextlib.suppress(Forbidden):  # The seat has just gone.
            seating.leave(table_id, player)
    with writing():
        player.tokens.all().delete()
        player.groups.clear()
        player.user_permissions.clear()
        Player.objects.filter(pk=player.pk).update(
            username=unused_name("Deleted"),
            password=make_password(None),
            recovery_digest="",
            last_login=None,
            is_active=False,
            is_staff=False,
            is_superuser=False,
        )


def _code_digest(code: str) -> str:
    """People type a code in either case, and with or without its hyphens."""
    return digest(re.sub(r"[\W_]", "", code).upper())
