"""Every command locks the table first, then its players' wallets in order, so none can deadlock."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db.models import F
from django.utils import timezone

from games.models import Player, Seat, Table
from games.selectors.public_table import TableView, table_view
from games.selectors.state import TableState, load_table

from .errors import Forbidden, Stale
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


@contextmanager
def locked_table(table_id: str) -> Iterator[LockedTable]:
    with writing():
        # The update takes the row's lock. Reading comes after it, because PostgreSQL would
        # give a locking join the rows from before its wait.
        Table.objects.filter(pk=table_id).update(version=F("version") + 1, active_at=timezone.now())
        state = load_table(table_id)
        players = {seat.player_id for seat in state.seats}
        if state.live_round:
            players |= {bet.player_id for bet in state.live_round.bets}
        yield LockedTable(state.table, state.seats, state.round, Wallets(players))
