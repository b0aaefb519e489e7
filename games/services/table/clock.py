"""The clock of a shared table. Time in which the site was down does not count."""

from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from games.models import Bet, Seat, Table
from games.selectors.state import TableState
from games.services.transactions import writing

# A server ticks several times a second. After a longer gap than this, nobody could have moved.
LONGEST_GAP = timedelta(seconds=5)
ALWAYS = datetime.max.replace(tzinfo=UTC)
NEVER = datetime.min.replace(tzinfo=UTC)

_up_until = ALWAYS  # Outside a server nothing ticks, and there are no gaps to notice.


def has_run_out(deadline: datetime | None) -> bool:
    now = timezone.now()
    return deadline is not None and deadline <= now <= _up_until


def set_deadline(state: TableState) -> None:
    """The deadline moves only when the table begins to wait for something else."""
    awaited = _awaited(state) if _anyone_is_kept_waiting(state) else ""
    if not awaited:
        state.table.deadline = None
    elif awaited != state.table.clock:
        state.table.deadline = _fresh_deadline()
    state.table.clock = awaited


def note_downtime() -> None:
    """No clock runs out until the next tick has restarted them all."""
    global _up_until
    _up_until = NEVER


def tick() -> list[str]:
    """The tables that need a visit: the overdue ones or, after a gap, those with a fresh clock."""
    global _up_until
    overdue = Table.objects.filter(deadline__lte=timezone.now())
    due = list(overdue.values_list("pk", flat=True))
    if timezone.now() > _up_until:
        due = _restart_clocks()
    _up_until = timezone.now() + LONGEST_GAP
    return due


def _restart_clocks() -> list[str]:
    shared = Table.objects.filter(seat_count__gt=1, pk__in=Seat.objects.values("table"))
    leavers_bets = Bet.objects.filter(net=None).exclude(
        Exists(Seat.objects.filter(table=OuterRef("table"), last_bet=OuterRef("pk")))
    )
    waiting = shared.filter(Q(deadline__isnull=False) | Q(pk__in=leavers_bets.values("table")))
    with writing():
        # Tables are locked before their seats, as a command does it, and in one order.
        list(shared.select_for_update().order_by("pk").values_list("pk"))
        Seat.objects.filter(table__in=shared).update(idle_since=timezone.now())
        table_ids = list(waiting.values_list("pk", flat=True))
        waiting.update(deadline=_fresh_deadline(), version=F("version") + 1)
    return table_ids


def _fresh_deadline() -> datetime:
    return timezone.now() + timedelta(seconds=settings.TURN_SECONDS)


def _anyone_is_kept_waiting(state: TableState) -> bool:
    """Another player at the table is, and so is one who has left a hand in the round."""
    if state.match:
        return not state.match.row.is_duplicate and state.table.closed_at is None
    people = [wallet for wallet in state.wallets_in_play.values() if wallet.player_id]
    return len(people) > 1


def _awaited(state: TableState) -> str:
    """Names what the table waits for. All the answers to an offer of insurance share one clock."""
    round_ = state.live_round
    if round_ is None and state.match:  # Its clock starts as soon as betting opens.
        return f"bets after {state.match.rounds_played}"
    if round_ is None:
        return "bets" if state.waiting_bets else ""
    if round_.game.turn is None:
        return f"{round_.row.pk} insurance"
    return f"{round_.row.pk} {len(round_.decisions)}"
