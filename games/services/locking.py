"""Every command locks the table first, then its players' wallets in order, so none can deadlock."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import connection
from django.utils import timezone

from games.models import Player, Seat, Table, rows
from games.models.rows import Query
from games.selectors.public_table import TableView, table_view
from games.selectors.state import TableState, load_table

from .errors import Forbidden, Stale
from .notices import announce
from .transactions import writing
from .wallet import Wallets


@dataclass
class LockedTable(TableState):
    wallets: Wallets

    def own_seat(self, player: Player, step: str | None = None) -> Seat:
        """The player's seat, provided that it is still at the decision that `step` names."""
        if (seat := self.seat_of(player)) is None:
            raise Forbidden(
                "This table is closed."
                if self.table.closed_at
                else "You have no seat at this table."
            )
        if step and step != seat.step:
            raise Stale("That decision has already been made. This is the table now.")
        return seat

    def view(self, player: Player) -> TableView:
        return table_view(self, player, self.wallets.balance(player) if self.seat_of(player) else 0)


_LOCK = Query(lambda key: Table.objects.filter(pk=key).only("pk").select_for_update(), "id")
_COLUMNS = ("version", "active_at", "last_round", "next_seed", "deadline", "clock", "closed_at")


@contextmanager
def locked_table(table_id: str, newcomer: Player | None = None) -> Iterator[LockedTable]:
    """The table's own row is saved at the end, and its listeners are told."""
    with writing():
        # Read after the lock: PostgreSQL gives a locking join the rows from before its wait.
        if connection.features.has_select_for_update:  # SQLite has locked everything.
            _LOCK(table_id)
        state = load_table(table_id)
        players = {seat.player_id for seat in state.seats}
        if state.live_round:
            players |= {bet.player_id for bet in state.live_round.bets}
        if newcomer:
            players.add(newcomer.pk)
        state.table.version += 1
        yield (at := LockedTable(state.table, state.seats, state.round, Wallets(players)))
        state.table.active_at = timezone.now()
        rows.update(state.table, *_COLUMNS)
        announce(at)
