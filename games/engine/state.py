"""A round at one moment. Named tuples keep it immutable and cheap to copy."""

from enum import StrEnum
from typing import NamedTuple, TypeVar

from .cards import Cards, is_ace, is_natural, total
from .events import Event
from .rules import Rules

T = TypeVar("T")


class Phase(StrEnum):
    INSURANCE = "insurance"
    PLAYING = "playing"
    SETTLED = "settled"


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"


class Hand(NamedTuple):
    cards: Cards
    stake: int
    split: bool = False
    stood: bool = False
    doubled: bool = False
    surrendered: bool = False
    outcome: Outcome | None = None
    net: int = 0

    @property
    def total(self) -> int:
        return total(self.cards)

    @property
    def is_blackjack(self) -> bool:
        return not self.split and is_natural(self.cards)

    @property
    def is_split_ace(self) -> bool:
        return self.split and is_ace(self.cards[0])

    @property
    def is_finished(self) -> bool:
        return self.stood or self.doubled or self.surrendered or self.total >= 21

    @property
    def awaits_dealer(self) -> bool:
        return not (self.surrendered or self.total > 21 or self.is_blackjack)


class Seat(NamedTuple):
    bet: int
    hands: tuple[Hand, ...]
    funds: int | None = None
    """What is left in the wallet to stake; None is unlimited."""
    insurance_pending: bool = False
    """Whether the seat has yet to answer the offer of insurance."""
    insurance: int = 0
    insurance_net: int = 0

    @property
    def staked(self) -> int:
        return sum(hand.stake for hand in self.hands) + self.insurance

    @property
    def net(self) -> int:
        return sum(hand.net for hand in self.hands) + self.insurance_net

    @property
    def max_insurance(self) -> int:
        return self.bet // 2 if self.funds is None else min(self.bet // 2, self.funds)

    def can_cover(self, amount: int) -> bool:
        return self.funds is None or self.funds >= amount

    def paying(self, amount: int) -> "Seat":
        return self if self.funds is None else self._replace(funds=self.funds - amount)

    def with_hand(self, index: int, *hands: Hand) -> "Seat":
        return self._replace(hands=_spliced(self.hands, index, hands))


class Turn(NamedTuple):
    seat: int
    hand: int


class Round(NamedTuple):
    rules: Rules
    version: int
    """Of what the rules mean: see `versions.py`."""
    shoe: Cards
    drawn: int
    dealer: Cards
    """The up card, the hole card if the table deals one, then the dealer's draws."""
    seats: tuple[Seat, ...]
    phase: Phase
    turn: Turn | None
    log: tuple[Event, ...]

    @property
    def dealt(self) -> Cards:
        return self.shoe[: self.drawn]

    @property
    def settled(self) -> bool:
        return self.phase is Phase.SETTLED

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats that owe a decision now."""
        if self.turn:
            return (self.turn.seat,)
        return tuple(index for index, seat in enumerate(self.seats) if seat.insurance_pending)

    def hand_at(self, turn: Turn) -> Hand:
        return self.seats[turn.seat].hands[turn.hand]

    def with_seat(self, index: int, seat: Seat) -> "Round":
        return self._replace(seats=_spliced(self.seats, index, (seat,)))

    def with_funds(self, index: int, funds: int) -> "Round":
        return self.with_seat(index, self.seats[index]._replace(funds=funds))


def _spliced(items: tuple[T, ...], index: int, new: tuple[T, ...]) -> tuple[T, ...]:
    return items[:index] + new + items[index + 1 :]
