"""The cards as everyone sees them, laid out from a round's log, which holds no hidden card.

A *beat* is an event's place in the log. The browser deals the cards beat by beat.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from games.engine import cards as counting
from games.engine.cards import Card, Cards
from games.engine.events import DealerDrew, Decided, Event, HoleDealt, HoleTurned, PlayerDrew
from games.engine.moves import Action
from games.engine.state import Outcome


@dataclass
class CardView:
    code: Card | None
    beat: int
    turned: int | None = None
    """The beat on which the hole card is turned."""


@dataclass
class HandView:
    laid: list[CardView] = field(default_factory=list)
    stake: int = 0
    is_split: bool = False
    split_off_at: int | None = None
    """The beat on which its first card left the hand before it."""
    doubled_at: int | None = None
    active: bool = False
    outcome: Outcome | None = None
    net: int | None = None

    @property
    def doubled(self) -> bool:
        return self.doubled_at is not None

    @property
    def cards(self) -> list[Card | None]:
        return [card.code for card in self.laid]

    @property
    def showing(self) -> Cards:
        return tuple(card.code for card in self.laid if card.code)

    @property
    def total(self) -> int:
        return counting.total(self.showing)

    @property
    def soft(self) -> bool:
        return counting.is_soft(self.showing)


class Felt:
    def __init__(self, bets: Sequence[int], log: Sequence[Event] = ()) -> None:
        self.dealer = HandView()
        self.hands = [[HandView(stake=bet)] for bet in bets]
        self.insurance = [0] * len(bets)
        for beat, event in enumerate(log):
            self.lay(beat, event)

    def lay(self, beat: int, event: Event) -> None:
        match event:
            case PlayerDrew(seat, hand, card):
                self.hands[seat][hand].laid.append(CardView(card, beat))
            case DealerDrew(card):
                self.dealer.laid.append(CardView(card, beat))
            case HoleDealt():
                self.dealer.laid.append(CardView(None, beat))
            case HoleTurned(card):
                self.dealer.laid[1] = CardView(card, self.dealer.laid[1].beat, turned=beat)
            case Decided():
                self._decide(beat, event)

    def _decide(self, beat: int, event: Decided) -> None:
        hands = self.hands[event.seat]
        hand = hands[event.hand]
        match event.move.action:
            case Action.INSURE:
                self.insurance[event.seat] = event.move.amount
            case Action.DOUBLE:
                hand.stake *= 2
                hand.doubled_at = beat
            case Action.SPLIT:
                hand.is_split = True
                other = HandView([hand.laid.pop()], hand.stake, is_split=True, split_off_at=beat)
                hands.insert(event.hand + 1, other)
