"""Opening tables, sitting down and leaving."""

from collections.abc import Mapping
from datetime import timedelta

from django.utils import timezone

from games.engine.errors import IllegalAction, Invalid
from games.engine.rules import MAX_SEATS, Rules
from games.engine.shoe import check_shoe_fits
from games.models import Casino, Player, Seat, Table
from games.models.table import MAX_OPEN_TABLES
from games.selectors.public_table import TableView

from . import limits
from .errors import TableFull
from .flow import command_at, unseat
from .locking import LockedTable
from .transactions import writing
from .wallet import Wallets, open_wallet

MAX_IDLE = timedelta(days=7)


def open_table(
    player: Player,
    casino: Casino,
    *,
    seats: int = 1,
    rules: Mapping[str, object] | None = None,
    listed: bool = False,
) -> Table:
    """A new table with the player in seat 1. `rules` are laid over the casino's."""
    if not 1 <= seats <= MAX_SEATS:
        raise Invalid(f"A table has 1 to {MAX_SEATS} seats.", "seats")
    chosen = Rules.parse({**casino.rules, **(rules or {})})
    check_shoe_fits(chosen, seats)
    custom = None if chosen == casino.house_rules else chosen.as_dict()
    with writing():
        open_wallet(player)
        Wallets([player.pk])
        _check_table_limit(player)
        limits.spend("tables", player.pk)
        table = Table.objects.create(
            casino=casino, custom_rules=custom, seat_count=seats, listed=listed
        )
        Seat.objects.create(table=table, number=1, player=player)
    return table


def solo_table(player: Player, casino: Casino) -> Table:
    """The player's own table at this casino, opened on the first visit."""
    own = Table.objects.filter(
        seats__player=player, casino=casino, seat_count=1, custom_rules__isnull=True
    )
    with writing():
        open_wallet(player)
        # Two clicks at once queue on the wallet, so the second finds the first one's table.
        Wallets([player.pk])
        return own.order_by("opened_at").first() or open_table(player, casino)


def join(table_id: str, player: Player) -> TableView:
    """Takes a free seat, to play from the next round. Joining again changes nothing."""
    open_wallet(player)
    with command_at(table_id, newcomer=player) as at:
        if at.table.closed_at:
            raise IllegalAction("This table is closed.")
        if at.seat_of(player) is None:
            seat = Seat(table=at.table, number=_free_seat(at), player=player)
            _check_table_limit(player)
            seat.save()
            at.seats = sorted([*at.seats, seat], key=lambda each: each.number)
    return at.view(player)


def leave(table_id: str, player: Player) -> TableView:
    """An undealt bet is returned. Dealt hands decline and stand in their turn, and are paid."""
    with command_at(table_id) as at:
        unseat(at, at.own_seat(player))
    return at.view(player)


def close_idle_tables() -> None:
    cutoff = timezone.now() - MAX_IDLE
    idle = Seat.objects.filter(table__active_at__lt=cutoff).values_list("table", flat=True)
    for table_id in set(idle):
        with command_at(table_id) as at:
            if at.table.active_at < cutoff:
                for seat in list(at.seats):
                    unseat(at, seat)


def _free_seat(at: LockedTable) -> int:
    free = set(range(1, at.table.seat_count + 1)) - {seat.number for seat in at.seats}
    if not free:
        raise TableFull("Every seat is taken. You can watch, and sit down when one is free.")
    # A leaver's cards may still lie at a free seat.
    holding_cards = {bet.seat for bet in at.live_round.bets} if at.live_round else set()
    return min(free - holding_cards or free)


def _check_table_limit(player: Player) -> None:
    """Call it with the player's wallet locked, so that two at once cannot both pass."""
    if player.seats.count() >= MAX_OPEN_TABLES:
        raise Invalid(f"You are at {MAX_OPEN_TABLES} tables, which is the most. Leave one first.")
