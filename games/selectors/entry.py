"""Who may sit down at a table."""

from collections.abc import Collection, Mapping

from django.conf import settings
from django.core import signing

from games.models import Departure, Player, Table

from .bars import bar_notice

# A sign-in ends, and the CSRF secret changes with it. This cookie outlasts both. It lists the
# seats that the browser has had, so that a removed player cannot come back as somebody else.
SEATS_COOKIE = f"{settings.SESSION_COOKIE_NAME}_seats"
SEATS_REMEMBERED = 20
SEATS_ARE_FOR_ENTRANTS = "This table belongs to a match, so nobody can sit down at it."
REGISTERED_ONLY = "This table is for registered players. Sign up or sign in to sit down."


def seats_in(cookies: Mapping[str, str]) -> list[tuple[str, int]]:
    """Each is a table's id and a player's key, oldest first."""
    try:
        seats = signing.Signer(salt=SEATS_COOKIE).unsign_object(cookies.get(SEATS_COOKIE, ""))
    except signing.BadSignature:
        return []
    return [(table_id, player_id) for table_id, player_id in seats]


def cookie_for(seats: list[tuple[str, int]]) -> str:
    return signing.Signer(salt=SEATS_COOKIE).sign_object(seats[-SEATS_REMEMBERED:])


def is_browser_removed(table_id: str, cookies: Mapping[str, str]) -> bool:
    """Whether the host has removed anyone who sat at the table from this browser."""
    return _any_removed(table_id, [key for table, key in seats_in(cookies) if table == table_id])


def is_removed(table_id: str, player: Player) -> bool:
    return _any_removed(table_id, [player.pk])


def _any_removed(table_id: str, player_ids: Collection[int]) -> bool:
    removals = Departure.objects.filter(table=table_id, reason=Departure.Reason.REMOVED)
    return bool(player_ids) and removals.filter(player__in=player_ids).exists()


def why_barred(entry: str, visitor: Player | None, *, removed: bool, browser_removed: bool) -> str:
    """Empty if the visitor may sit down."""
    if visitor and visitor.is_barred:
        return bar_notice(visitor)
    if removed:
        return "The host removed you from this table, so you cannot sit here again."
    if browser_removed:
        return "The host removed a player who used this browser, so you cannot sit here from it."
    if entry == Table.Entry.LOCKED:
        return "The host has locked this table. You can watch, and sit down if it is unlocked."
    if entry == Table.Entry.REGISTERED and (visitor is None or visitor.is_guest):
        return REGISTERED_ONLY
    return ""
