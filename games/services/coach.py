"""Grades decisions after they are committed: outside the table's lock, and at no risk to a move."""

import logging
from queue import SimpleQueue

from django.db.models import F

from games.models import Bet, Player, rows
from games.models.rows import Query
from games.selectors import coaching
from games.selectors.books import book_for, is_ready
from games.selectors.figures import Entry, coached
from games.selectors.history import load_rounds
from games.selectors.public_round import round_view
from games.selectors.state import RoundState

from . import totals
from .transactions import writing, writing_unsynced
from .wallet import Wallets

_UNREVIEWED = Query(
    lambda key: Bet.objects.filter(round=key, expected=None).only("pk").order_by(), "id"
)
logger = logging.getLogger(__name__)


deferred: SimpleQueue[str] | None = None
"""In a server, the rounds that wait for a new rule set's book, which would hold up other moves."""


def follow_up(state: RoundState | None) -> None:
    """Whatever goes wrong here is left for `catch_up`."""
    try:
        if state and deferred and not is_ready(state.game.rules):
            deferred.put(state.row.pk)
        elif state:
            _review(state)
    except Exception:
        logger.exception("The coach failed, and will try again later.")


def review(round_id: str) -> None:
    _review(load_rounds([round_id])[0])


def catch_up(player: Player | None = None) -> None:
    """Finishes what a crash or a failure left undone."""
    bets = (player.bets if player else Bet.objects).filter(expected=None, round__isnull=False)
    for round_id in set(bets.order_by().values_list("round", flat=True)):
        follow_up(load_rounds([round_id])[0])


def choose(player: Player, coach: str, *, shows_count: bool) -> None:
    with writing():
        if player.coach == Player.Coach.BEFORE:
            # A hint that has been seen still counts once hints are turned off.
            player.seats.update(hinted_move=F("moves"))
        player.coach, player.shows_count = coach, shows_count
        player.save(update_fields=["coach", "shows_count"])


def grade_actions(state: RoundState) -> list[int]:
    """Fills in the missing grades, in memory, and says which they were."""
    ungraded = [index for index, action in enumerate(state.actions) if action.grade is None]
    if ungraded:
        public = round_view(state, None)
        for index in ungraded:
            state.actions[index].grade = vars(coaching.grade(public, index))
    return ungraded


def sum_up(state: RoundState, index: int, edge: float) -> Entry:
    """Fills in a settled bet's review, in memory."""
    entry, bet = coached(state, index, edge), state.bets[index]
    bet.expected, bet.decided = entry.figures.house_edge, entry.figures.decisions_value
    bet.worst = entry.worst
    return entry


def _review(state: RoundState) -> None:
    # At the deal too, so that a new rule set's book is ready before the first decision.
    edge = book_for(state.game.rules).edge
    graded = grade_actions(state)
    due = state.game.settled and any(bet.expected is None for bet in state.bets)
    if graded or due:
        with writing_unsynced():
            for index in graded:
                rows.update(state.actions[index], "grade")
            if due:
                _close(state, edge)


def _close(state: RoundState, edge: float) -> None:
    Wallets(bet.player_id for bet in state.bets)
    if _UNREVIEWED(state.row.pk):  # Another request may have got here first.
        totals.book([sum_up(state, index, edge) for index in range(len(state.bets))])
        for bet in state.bets:
            rows.update(bet, "expected", "decided", "worst")
