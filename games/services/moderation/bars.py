"""Barring a player. A bar is a time in the player's row, so it ends without anything being run."""

from datetime import UTC, datetime

from django.db.models import QuerySet
from django.utils import dateformat, timezone

from games.engine.errors import Invalid
from games.models import Player, Seat
from games.models.table import MAX_OPEN_TABLES
from games.services.accounts import DELETED_PREFIX
from games.services.errors import Forbidden
from games.services.matches.entering import leave_waiting_rooms
from games.services.nicknames import redraw_tables
from games.services.players import lock_player
from games.services.transactions import writing
from games.services.wallet import lock_wallets, open_house_wallet

from . import log
from .names import replace_names
from .tables import unseat_if_barred


def objection_to_barring(player: Player, staff: Player) -> str | None:
    """It applies to lifting a bar as well."""
    if player.pk == staff.pk:
        return "You cannot bar yourself, or lift your own bar."
    if (player.is_staff or player.is_superuser) and not staff.is_superuser:
        return "Only a superuser can bar a member of staff, or lift their bar."
    if player.username.startswith(f"{DELETED_PREFIX}-"):
        return "This account is deleted, so it has no name and cannot play."
    return None


def bar(player: Player, staff: Player, *, reason: str, until: datetime) -> Player:
    """Replaces their names, bars them and frees their seats. Returns the player as they now are.

    A bar that is already in force gets the new reason and end.
    """
    if not reason.strip():
        raise Invalid("A bar needs a reason.", "reason")
    if until <= timezone.now():
        raise Invalid("A bar must end in the future.", "until")
    with writing():
        # Whoever takes a seat holds this lock too. So each seat is either there to be freed
        # below, or is refused because of the bar.
        lock_wallets([open_house_wallet(player)])
        player = _lock_for(staff, player)
        replace_names(player)
        _set_bar(player, until, reason)
        end = dateformat.format(until.astimezone(UTC), "j M Y, H:i T")
        log.record(staff, player, f"Replaced their name, and barred them until {end}: {reason}")
    # The wallet's lock is released first, because a table must be locked before a wallet.
    _redraw_tables_left_by(player)
    leave_waiting_rooms(player)
    _free(player.seats.all())
    return player


def lift_bar(player: Player, staff: Player) -> bool:
    """Returns False if there was none to lift. The old names are not given back."""
    with writing():
        player = _lock_for(staff, player)
        if not player.is_barred:
            return False
        _set_bar(player, None, "")
        log.record(staff, player, "Lifted the bar.")
    _redraw_tables_left_by(player)
    return True


def unseat_barred_players() -> None:
    """Finishes any barring that a crash or an outage cut short."""
    _free(Seat.objects.filter(player__barred_until__gt=timezone.now()))


def _lock_for(staff: Player, player: Player) -> Player:
    player = lock_player(player)
    objection = objection_to_barring(player, staff)
    if objection:
        raise Forbidden(objection)
    return player


def _set_bar(player: Player, until: datetime | None, reason: str) -> None:
    player.barred_until = until
    player.bar_reason = reason
    player.save(update_fields=["barred_until", "bar_reason"])


def _free(seats: QuerySet[Seat]) -> None:
    """A match's closed table keeps its seats, only to show each entrant their chips."""
    for seat in seats.filter(table__closed_at=None).select_related("player"):
        assert seat.player
        unseat_if_barred(seat.table_id, seat.player)


def _redraw_tables_left_by(player: Player) -> None:
    """The last round there may still have their name on it, and they may be watching."""
    departures = player.departures.filter(table__closed_at=None).order_by("-left_at", "-pk")
    redraw_tables(list(departures.values_list("table", flat=True)[:MAX_OPEN_TABLES]))
