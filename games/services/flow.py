"""What a table does by itself: deal, play for the absent and the silent, and keep the clock."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games.engine.moves import Action as Decision
from games.engine.moves import Move
from games.models import Action, LedgerEntry, Player, Seat, Table, rows
from games.selectors.public_table import TableView, read_table
from games.selectors.state import RoundState

from . import coach, rounds, shoes
from .locking import LockedTable, locked_table

MAX_IDLE_ROUNDS = 3


@contextmanager
def command_at(table_id: str, newcomer: Player | None = None) -> Iterator[LockedTable]:
    """Overdue turns are played first, in a transaction that a refused command cannot roll back."""
    while True:
        with locked_table(table_id, newcomer) as at:
            if overdue := _has_passed(at.table.deadline):
                _run_out(at)
            else:
                playing = at.live_round
                yield at
                _carry_on(at, playing)
        coach.follow_up(at.round)
        if not overdue:
            return


def current_table(table_id: str, viewer: Player | None) -> TableView:
    """The public view, once overdue turns are played."""
    if _has_passed((table := read_table(table_id, viewer)).deadline):
        play_overdue(table_id)
        return read_table(table_id, viewer)
    return table


def overdue_tables() -> list[str]:
    return list(Table.objects.filter(deadline__lte=timezone.now()).values_list("pk", flat=True))


def play_overdue(table_id: str) -> None:
    with locked_table(table_id) as at:
        if _has_passed(at.table.deadline):
            _run_out(at)
    coach.follow_up(at.round)


def unseat(at: LockedTable, seat: Seat) -> None:
    if bet := seat.waiting_bet:
        at.wallets.close(bet, LedgerEntry.Kind.REFUND, bet.amount, 0)
    at.seats.remove(seat)
    seat.delete()


def _has_passed(deadline: datetime | None) -> bool:
    return deadline is not None and deadline <= timezone.now()


def _run_out(at: LockedTable) -> None:
    if round_ := at.live_round:
        for index in round_.game.waiting_for:
            _pass_for(at, round_, index, Action.By.CLOCK)
    elif at.waiting_bets:
        for seat in [seat for seat in at.seats if not seat.waiting_bet]:
            _count_round(at, seat, idle=True)
        _deal(at)
    _carry_on(at, round_)


def _carry_on(at: LockedTable, playing: RoundState | None) -> None:
    """Plays on until somebody who is seated has something to decide."""
    if at.live_round is None and at.seats and all(seat.waiting_bet for seat in at.seats):
        _deal(at)
    while (round_ := at.live_round) and (
        absent := [i for i in round_.game.waiting_for if not at.seat_behind(round_.bets[i])]
    ):
        _pass_for(at, round_, absent[0], Action.By.TABLE)
    if playing and playing.game.settled:
        _count_idle(at, playing)
    if not at.seats and at.table.closed_at is None:
        shoes.retire(at)
        at.table.closed_at = timezone.now()
    _set_clock(at)


def _deal(at: LockedTable) -> None:
    if (round_ := rounds.deal(at)).game.settled:
        _count_idle(at, round_)


def _pass_for(at: LockedTable, round_: RoundState, index: int, by: str) -> None:
    decision = Decision.DECLINE if round_.game.seats[index].asked else Decision.STAND
    rounds.decide(at, round_, index, Move(decision), by)


def _count_idle(at: LockedTable, settled: RoundState) -> None:
    silent = {action.seat for action in settled.actions if action.by == Action.By.CLOCK}
    for bet in settled.bets:
        if seat := at.seat_behind(bet):
            _count_round(at, seat, idle=bet.seat in silent)


def _count_round(at: LockedTable, seat: Seat, *, idle: bool) -> None:
    if (count := seat.idle_rounds + 1 if idle else 0) >= MAX_IDLE_ROUNDS:
        unseat(at, seat)
    elif count != seat.idle_rounds:
        seat.idle_rounds = count
        rows.update(seat, "idle_rounds")


def _set_clock(at: LockedTable) -> None:
    """The deadline moves only when the table begins to wait for something else."""
    awaited = _awaited(at) if len(at.seats) > 1 else ""
    if not awaited:
        at.table.deadline = None
    elif awaited != at.table.clock:
        at.table.deadline = timezone.now() + timedelta(seconds=settings.TURN_SECONDS)
    at.table.clock = awaited


def _awaited(at: LockedTable) -> str:
    if round_ := at.live_round:
        return f"{round_.row.pk} {len(round_.actions) if round_.game.turn else 'insurance'}"
    return "bets" if at.waiting_bets else ""
