"""Each bet against the player's ramp, and what the spread of the bets earned."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from games.models.practice import PracticeSetup
from games.selectors.coach.books import book_for
from games.selectors.public.round import RoundView
from games.simulator.ramps import bet_at
from games.strategy.counting import true_count
from games.strategy.practice.leeway import fair_true_counts
from games.strategy.removal import estimated_edge

from .marks import Mark, first_that_holds


@dataclass(frozen=True)
class GradedBet:
    number: int
    round: str
    true_count: float
    amount: int
    wanted: int
    mark: Mark
    edge: float
    net: int


@dataclass(frozen=True)
class Earnings:
    """In cents: result = flat + spread + decisions + luck."""

    flat_bet: int
    flat: int
    """What the flat bet on every round could expect."""
    spread: int
    by_the_ramp: int
    """What the spread would have earned if every bet had been the ramp's."""
    decisions: int
    result: int

    @property
    def luck(self) -> int:
        return self.result - self.flat - self.spread - self.decisions


def grade_bet(
    number: int, round_: RoundView, setup: PracticeSetup, *, error: float, funds: int
) -> GradedBet:
    """`error` is how far the player's count was off, and `funds` what they could have bet."""
    assert round_.yours
    amount = round_.yours.bet
    decks = round_.rules.decks
    count = true_count(decks, round_.unseen, setup.system)
    wanted = int(bet_at(math.floor(count), setup.bets))

    def fits(error: float) -> bool:
        counts = fair_true_counts(decks, round_.unseen, setup.system, error)
        return any(amount == bet_at(each, setup.bets) for each in counts)

    marks = {
        Mark.EXACT: amount == wanted,
        Mark.CLOSE: fits(0),
        Mark.OWN_COUNT: not round_.shuffled and fits(error),  # Nobody is off before a card.
        Mark.ALL_IN: _is_nearest_that_funds_allow(amount, wanted, funds, setup),
    }
    mark = first_that_holds(marks)
    edge = estimated_edge(round_.rules, book_for(round_.rules).edge, round_.unseen)
    return GradedBet(number, round_.id, count, amount, wanted, mark, edge, round_.yours.net or 0)


def _is_nearest_that_funds_allow(
    amount: int, wanted: int, funds: int, setup: PracticeSetup
) -> bool:
    """Anything from the highest step of the ramp that the wallet still covers."""
    return funds < wanted and amount >= max((bet for bet in setup.bets if bet <= funds), default=0)


def earnings_of(bets: Sequence[GradedBet], flat_bet: int, decisions: int) -> Earnings:
    return Earnings(
        flat_bet=flat_bet,
        flat=round(sum(flat_bet * bet.edge for bet in bets)),
        spread=round(sum((bet.amount - flat_bet) * bet.edge for bet in bets)),
        by_the_ramp=round(sum((bet.wanted - flat_bet) * bet.edge for bet in bets)),
        decisions=decisions,
        result=sum(bet.net for bet in bets),
    )
