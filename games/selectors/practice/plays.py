"""The player's decisions at which the count decides the play."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from games.engine.cards import Card, Cards
from games.engine.moves import INSURANCE_ANSWERS, Action
from games.engine.rules import Rules
from games.models.practice import PracticeSetup
from games.selectors.coach.books import book_for
from games.selectors.coach.grading import Situation, situation_before
from games.selectors.coach.indices import indices_for
from games.selectors.public.round import ActionView, RoundView
from games.strategy.counting import true_count
from games.strategy.indices import HIGHEST, LOWEST, Playbook
from games.strategy.practice.leeway import fair_true_counts

from .marks import Mark, first_that_holds


class Turn(NamedTuple):
    """From this true count up, the play changes."""

    true_count: int
    below: Action
    above: Action


@dataclass(frozen=True)
class GradedPlay:
    number: int
    round: str
    cards: Cards
    up: Card
    true_count: float
    turn: Turn
    chosen: Action
    wanted: Action
    mark: Mark


class PlayGrader:
    def __init__(self, rules: Rules, setup: PracticeSetup) -> None:
        plays = indices_for(rules, setup.system)
        self.system = setup.system
        self.graded = Playbook(book_for(rules), plays[: setup.indices or None])
        self.complete = Playbook(book_for(rules), plays)

    def grade_round(self, number: int, round_: RoundView, error: float) -> Iterator[GradedPlay]:
        """`error` is how far the player's count was off."""
        assert round_.yours
        for place, made in enumerate(round_.actions):
            if made.seat != round_.yours.seat or not made.is_own:
                continue
            seen = situation_before(round_, place)
            legal = INSURANCE_ANSWERS if made.action in INSURANCE_ANSWERS else seen.legal
            count = true_count(round_.rules.decks, seen.position.unseen, self.system)
            turn = self._nearest_turn(seen, legal, count)
            if turn:
                chosen = _choice_in(made)
                wanted = _play(self.graded, seen, legal, math.floor(count))
                mark = Mark.EXACT if chosen is wanted else self._excuse(seen, legal, chosen, error)
                yield GradedPlay(
                    number, round_.id, seen.cards, seen.up, count, turn, chosen, wanted, mark
                )

    def _nearest_turn(
        self, seen: Situation, legal: Collection[Action], count: float
    ) -> Turn | None:
        """None if the play is the same at every count."""
        turns = []
        for index in range(LOWEST, HIGHEST + 1):
            below = _play(self.graded, seen, legal, index - 1)
            above = _play(self.graded, seen, legal, index)
            if below is not above:
                turns.append(Turn(index, below, above))
        return min(turns, key=lambda turn: abs(turn.true_count - count), default=None)

    def _excuse(
        self, seen: Situation, legal: Collection[Action], chosen: Action, error: float
    ) -> Mark:
        def fits(playbook: Playbook, error: float) -> bool:
            position = seen.position
            counts = fair_true_counts(position.rules.decks, position.unseen, self.system, error)
            return any(_play(playbook, seen, legal, count) is chosen for count in counts)

        marks = {
            Mark.CLOSE: fits(self.graded, 0),
            Mark.OWN_COUNT: fits(self.graded, error),
            Mark.FURTHER_INDEX: fits(self.complete, 0),
        }
        return first_that_holds(marks)


def _play(playbook: Playbook, seen: Situation, legal: Collection[Action], count: int) -> Action:
    return playbook.play(seen.position.hand, seen.position.up, legal, count)


def _choice_in(made: ActionView) -> Action:
    is_empty_insurance = made.action == Action.INSURE and not made.amount
    return Action.DECLINE if is_empty_insurance else Action(made.action)
