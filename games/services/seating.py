"""Opening tables, sitting down and leaving."""

from collections.abc import Mapping

from django.utils import timezone

from games.engine.errors import Invalid
from games.engine.rules import MAX_SEATS, Rules
from games.engine.shoe import check_shoe_fits
from games.models import Casino, LedgerEntry, Player, Seat, Table
from games.selectors.public_table import TableView

from . import shoes
from .flow import carry_on
from .locking import LockedTable, locked_table
from .transactions import writing
from .wallet import Wallets, open_wallet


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


def leave(table_id: str, player: Player) -> TableView:
    """An undealt bet is returned. Dealt hands decline and stand in their turn, and are paid."""
    with locked_table(table_id) as at:
        unseat(at, at.own_seat(player))
        carry_on(at)
        close_if_empty(at)
        return at.view(player)


def unseat(at: LockedTable, seat: Seat) -> None:
    if bet := seat.waiting_bet:
        at.wallets.close(bet, LedgerEntry.Kind.REFUND, bet.amount, 0)
    at.seats.remove(seat)
    seat.delete()


def close_if_empty(at: LockedTable) -> None:
    if not at.seats:
        shoes.retire(at)
        at.table.closed_at = timezone.now()
        at.table.save(update_fields=["closed_at"])
