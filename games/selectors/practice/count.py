"""How well the count was kept: each answer, and the cards shown since the one before it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.engine.cards import PIPS, Card
from games.engine.events import DealerDrew, HoleTurned, PlayerDrew
from games.models.practice import PracticeState
from games.selectors.public.round import RoundView
from games.strategy.counting import System, running_count


class CountedCard(NamedTuple):
    code: Card
    tag: float
    so_far: float
    """The running count with this card in it."""
    ends_the_round: bool
    """The dealer showed it once the players had finished."""


class CountedRound(NamedTuple):
    number: int
    id: str
    cards: list[CountedCard]
    """In the order that they were shown."""


@dataclass(frozen=True)
class Stretch:
    """The rounds up to a question. It starts from the true count, which the player was told."""

    rounds: list[CountedRound]
    said: float

    @property
    def count(self) -> float:
        return self.rounds[-1].cards[-1].so_far

    @property
    def count_before(self) -> float:
        first = self.rounds[0].cards[0]
        return first.so_far - first.tag

    @property
    def error(self) -> float:
        return self.said - self.count


def stretches_of(rounds: Sequence[RoundView], practice: PracticeState) -> list[Stretch]:
    stretches = []
    counted = []
    for number, round_ in enumerate(rounds, start=1):
        counted.append(CountedRound(number, round_.id, _cards_of(round_, practice.setup.system)))
        said = practice.answer_after(round_.id)
        if said is not None:
            stretches.append(Stretch(counted, said))
            counted = []
    return stretches


def _cards_of(round_: RoundView, system: System) -> list[CountedCard]:
    count = running_count(round_.rules.decks, round_.unseen, system)
    cards: list[CountedCard] = []
    for event in round_.log:
        if isinstance(event, PlayerDrew | DealerDrew | HoleTurned):
            tag = system.tags[PIPS[event.card] - 1]
            count += tag
            is_late = not isinstance(event, PlayerDrew) and len(cards) > len(round_.seats)
            cards.append(CountedCard(event.card, tag, count, ends_the_round=is_late))
    return cards
