"""Grades decisions after they are committed: outside the table's lock, and at no risk to a move."""

import logging
from queue import SimpleQueue

from django.db.models import F

from games.models import Bet, Decision, Entrant, Player, compiled_sql
from games.models.compiled_sql import Query
from games.selectors.coach import grading
from games.selectors.coach.books import book_for, is_ready
from games.selectors.contributions import (
    Contribution,
    carried_to,
    contribution_of_decisions,
    parts_given_up,
)
from games.selectors.history import load_rounds
from games.selectors.public.round import round_view
from games.selectors.state import RoundState

from . import totals
from .course import table_mistakes
from .transactions import writing, writing_unsynced
from .wallet import lock_wallets

_UNREVIEWED_BETS = Query(
    lambda key: Bet.objects.filter(round=key, expected_net=None).only("pk").order_by(), "id"
)
logger = logging.getLogger(__name__)

deferred: SimpleQueue[str] | None = None
"""In a server, the rounds that wait for a new rule set's book, which would hold up other moves."""


def grade_rounds(rounds: list[RoundState]) -> None:
    """Whatever goes wrong here is left for `catch_up`."""
    for state in rounds:
        if _is_finished_with(state):
            continue
        try:
            if deferred and not is_ready(state.game.rules):
                deferred.put(state.row.pk)
            else:
                grade_now([state])
        except Exception:
            logger.exception("The coach failed, and will try again later.")


def grade_stored_round(round_id: str) -> None:
    grade_now(load_rounds([round_id]))


def grade_now(rounds: list[RoundState]) -> None:
    """Stores the missing grades and, for each settled round, its bets' reviews."""
    # This runs at the deal too, so that a new rule set's book is ready for the first decision.
    edges = {state.row.pk: book_for(state.game.rules).edge for state in rounds}
    graded = [decision for state in rounds for decision in _fill_in_grades(state)]
    to_review = [state for state in rounds if _needs_review(state)]
    if not graded and not to_review:
        return
    with writing_unsynced():
        for decision in graded:
            compiled_sql.update(decision, "grade")
        # Two requests may both find a round unreviewed. The second waits here, and then skips it.
        wallets = [bet.wallet for state in to_review for bet in state.bets]
        lock_wallets(wallet for wallet in wallets if not wallet.is_computer)
        contributions = []
        for state in to_review:
            if _UNREVIEWED_BETS(state.row.pk):
                contributions += _review_bets(state, edges[state.row.pk])
        totals.record(contributions)
    for state in rounds:
        table_mistakes.make_due(state, graded)


def catch_up(player: Player | None = None) -> None:
    """Finishes what a crash or a failure left undone."""
    bets = player.bets if player else Bet.objects
    unreviewed = bets.filter(expected_net=None, round__isnull=False)
    # In this order SQLite reads the short index of unreviewed bets, and not that of every round.
    for round_id in set(unreviewed.order_by("player_id").values_list("round", flat=True)):
        grade_rounds(load_rounds([round_id]))


def choose(player: Player, coach: str, *, shows_count: bool, count_system: str = "") -> None:
    """Hints begin with the next round, so that nobody can choose which hands count as skill."""
    player.coach = coach
    player.shows_count = shows_count
    player.count_system = count_system or player.count_system
    with writing():
        player.save(update_fields=["coach", "shows_count", "count_system"])


def _needs_review(state: RoundState) -> bool:
    return state.game.settled and any(bet.expected_net is None for bet in state.bets)


def _is_finished_with(state: RoundState) -> bool:
    return state.game.settled and not _needs_review(state)


def _fill_in_grades(state: RoundState) -> list[Decision]:
    """Grades the decisions that have no grade, in memory, and returns them."""
    ungraded = {index: each for index, each in enumerate(state.decisions) if each.grade is None}
    if ungraded:
        public = round_view(state, None)
        for index, decision in ungraded.items():
            grade = grading.grade(public, index)
            # Split aces with no money to split again can only stand, which shows no skill.
            decision.grade = grade.as_json() if len(grade.values) > 1 else {}
    return list(ungraded.values())


def _review_bets(state: RoundState, edge: float) -> list[Contribution]:
    contributions = []
    for index, bet in enumerate(state.bets):
        if bet.wallet.is_computer:
            continue
        contribution = contribution_of_decisions(state, index, edge)
        bet.expected_net = contribution.figures.house_edge
        bet.decision_value = contribution.figures.decisions_value
        bet.worst = contribution.worst
        bet.carried_to = carried_to(state)
        compiled_sql.update(bet, "expected_net", "decision_value", "worst", "carried_to")
        contributions.append(contribution)
        if not bet.wallet.is_counted:
            _charge_entrant(state, bet)
    return contributions


def _charge_entrant(state: RoundState, bet: Bet) -> None:
    cost = parts_given_up(state, bet)
    if cost:
        Entrant.objects.filter(wallet=bet.wallet).update(parts_given_up=F("parts_given_up") + cost)
