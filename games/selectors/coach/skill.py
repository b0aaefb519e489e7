"""What a player's departures from the book have lately cost."""

from typing import NamedTuple

from games.models import Player
from games.simulator.tallies import Estimate, mean_of

FEWEST_ROUNDS = 200
LATEST_ROUNDS = 1000


class MeasuredMistakes(NamedTuple):
    rounds: int
    cost: Estimate
    """For each round, in bets. Play that beats the book makes it negative."""


def measured_mistakes(player: Player | None) -> MeasuredMistakes | None:
    """None until they have played enough rounds for stakes."""
    if player is None:
        return None
    latest = player.bets.order_by("-played_at", "-id")
    rows = latest.values_list("amount", "decision_value", "expected_net")[:LATEST_ROUNDS]
    # A bet has no expected net until the coach has seen it.
    costs = [-value / amount for amount, value, net in rows if amount and net is not None]
    if len(costs) < FEWEST_ROUNDS:
        return None
    squares = sum(cost**2 for cost in costs)
    return MeasuredMistakes(len(costs), mean_of(len(costs), sum(costs), squares))
