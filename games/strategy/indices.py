"""Index plays: the true count from which an action becomes right, and play that follows them."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from games.engine.moves import Action

from .book import Book
from .chart import cell_of
from .position import Ranks

LOWEST = -10
HIGHEST = 10
INSURANCE = "insurance"
# A player asks about these in turn, so an index ignores those before its own. A hit comes last.
PAIR_QUESTIONS = (Action.SURRENDER, Action.SPLIT)
QUESTIONS = (*PAIR_QUESTIONS, Action.DOUBLE, Action.STAND)


class IndexPlay(NamedTuple):
    """Take the action when the true count is the index or more, and otherwise do not."""

    cell: str
    """A cell's key, or `INSURANCE`."""
    action: Action
    true_count: int
    worth: float = 0
    """What it gains over the book in a round, in units, for a typical counter."""


def cell_asked(action: Action, hand: Ranks, up: int, legal: Collection[Action]) -> str:
    """A pair is asked about surrender and splitting as a pair, and about the rest as a total."""
    as_pair = Action.SPLIT in legal and action in PAIR_QUESTIONS
    return cell_of(hand, up, as_pair)


class Playbook:
    """The book, except where an index says otherwise."""

    def __init__(self, book: Book, plays: Iterable[IndexPlay]) -> None:
        self.book = book
        self._indices = {(play.cell, play.action): play.true_count for play in plays}

    @property
    def has_indices(self) -> bool:
        return bool(self._indices)

    @property
    def insures_from(self) -> int | None:
        return self._indices.get((INSURANCE, Action.INSURE))

    def turning_points(self, hand: Ranks, up: int, legal: Collection[Action]) -> list[int]:
        """The true counts at which the play of this hand may change, lowest first."""
        found = {self._index_of(action, hand, up, legal) for action in QUESTIONS if action in legal}
        return sorted(index for index in found if index is not None)

    def play(self, hand: Ranks, up: int, legal: Collection[Action], true_count: int) -> Action:
        if Action.DECLINE in legal:
            insures = self.insures_from is not None and true_count >= self.insures_from
            return Action.INSURE if insures else Action.DECLINE
        remaining = set(legal)
        for action in QUESTIONS:
            if action not in remaining:
                continue
            index = self._index_of(action, hand, up, legal)
            if index is None:
                if self.book.play(hand, up, remaining) is action:
                    return action
            elif true_count >= index or remaining == {action}:
                return action
            else:
                remaining.remove(action)
        return Action.HIT

    def _index_of(
        self, action: Action, hand: Ranks, up: int, legal: Collection[Action]
    ) -> int | None:
        return self._indices.get((cell_asked(action, hand, up, legal), action))
