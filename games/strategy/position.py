"""A decision as the player sees it. A rank is 1 (an ace) to 10 (any ten-value)."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from games.engine import cards as engine_cards
from games.engine import versions
from games.engine.cards import PIPS, Cards
from games.engine.errors import Invalid, quoted
from games.engine.legality import legal_actions, needs_decision
from games.engine.moves import Action
from games.engine.rules import Rules
from games.engine.shoe import DEALER_PIPS, HAND_PIPS
from games.engine.spelling import whole_as_int
from games.engine.state import Hand, Phase, Round, Seat, Turn

from .typed_cards import parse_typed_cards

Ranks: TypeAlias = tuple[int, ...]
Unseen: TypeAlias = tuple[int, ...]
"""How many aces, twos, …, nines and ten-values are unseen, any hole card among them."""

ACE = 1
TEN = 10
RANKS = range(ACE, TEN + 1)
PLURALS = (
    *("aces", "twos", "threes", "fours", "fives"),
    *("sixes", "sevens", "eights", "nines", "ten-values"),
)


@dataclass(frozen=True, slots=True)
class Position:
    rules: Rules
    hand: Ranks
    up: int
    unseen: Unseen
    split: bool = False
    """Whether the hand came from a split."""
    hands: int = 1
    """How many hands the seat holds now."""

    @property
    def actions(self) -> tuple[Action, ...]:
        """What the rules allow, whatever the wallet holds. Empty if the hand needs no decision."""
        return allowed_actions(self.rules, self.hand, self.up, self.split, self.hands)


@lru_cache(maxsize=2048)
def allowed_actions(
    rules: Rules, hand: Ranks, up: int, split: bool = False, hands: int = 1
) -> tuple[Action, ...]:
    held = Hand(cards_of(hand), stake=0, split=split)
    seat = Seat(0, (held,) * hands)
    if not needs_decision(rules, seat, held):
        return ()
    round_ = Round(
        rules,
        version=versions.CURRENT,
        shoe=(),
        drawn=0,
        dealer=cards_of((up,)),
        seats=(seat,),
        phase=Phase.PLAYING,
        turn=Turn(0, 0),
        log=(),
    )
    return legal_actions(round_, seat=0)


def ranks_of(cards: Iterable[str]) -> Ranks:
    return tuple([PIPS[card] for card in cards])


def cards_of(ranks: Ranks) -> Cards:
    """Some cards with these ranks, for asking the engine."""
    return tuple([engine_cards.DECK[rank - 1] for rank in ranks])


def full_shoe(decks: int) -> Unseen:
    return (4 * decks,) * 9 + (16 * decks,)


def without(unseen: Unseen, ranks: Iterable[int]) -> Unseen:
    left = list(unseen)
    for rank in ranks:
        left[rank - 1] -= 1
    return tuple(left)


def unseen_after(decks: int, ranks_seen: Iterable[int]) -> Unseen:
    return without(full_shoe(decks), ranks_seen)


def blackjack_rank(rules: Rules, up: int) -> int | None:
    """The dealer's second card that would make a blackjack, where that is more than a plain 21."""
    if rules.hole_card and not rules.peek:
        return None
    return {ACE: TEN, TEN: ACE}.get(up)


def parse_ranks(text: str, field: str) -> Ranks:
    return ranks_of(card.rank + "S" for card in parse_typed_cards(text, field))


def parse_position(rules: Rules, hand: str, up: str, unseen: object = None) -> Position:
    """A position that a table could reach. Without `unseen`, the rest of a full shoe."""
    held = parse_ranks(hand, "hand")
    showing = parse_ranks(up, "up")
    _check_hand(held)
    if len(showing) != 1:
        raise Invalid(f"The dealer shows one card, not {len(showing)}.", "up")
    rest = unseen_after(rules.decks, held + showing)
    check_shoe_holds(rules, rest, "hand")
    counts = rest if unseen is None else _parse_unseen(unseen, rest, rules)
    position = Position(rules, held, showing[0], counts)
    check_playable(position, "unseen")
    return position


def check_shoe_holds(rules: Rules, unseen: Unseen, field: str) -> None:
    for name, left, held in zip(PLURALS, unseen, full_shoe(rules.decks), strict=True):
        if left < 0:
            shoe = f"a {rules.decks}-deck shoe holds {held}"
            raise Invalid(f"That makes {held - left} {name}, and {shoe}.", field)


def check_playable(position: Position, field: str) -> None:
    hands = 2 if Action.SPLIT in position.actions else 1
    needed = HAND_PIPS * hands + DEALER_PIPS - sum(position.hand) - position.up
    left = sum(rank * count for rank, count in zip(RANKS, position.unseen, strict=True))
    if left < needed:
        raise Invalid(
            f"The unseen cards could run out. Counting aces as 1, they have {left} pips, "
            f"and finishing the round may take {needed}.",
            field,
        )
    hole = blackjack_rank(position.rules, position.up)
    if position.rules.dealer_peeks and hole and position.unseen[hole - 1] == sum(position.unseen):
        raise Invalid(
            f"With only {PLURALS[hole - 1]} unseen, the dealer has blackjack "
            "and the round is over.",
            field,
        )


def _check_hand(hand: Ranks) -> None:
    if len(hand) < 2:
        raise Invalid("A hand has two cards or more, such as T 6.", "hand")
    total = engine_cards.total(cards_of(hand))
    if total > 21:
        raise Invalid(f"That hand is bust at {total}, so there is nothing to decide.", "hand")
    if total == 21:
        name = "A blackjack" if len(hand) == 2 else "A hand of 21"
        raise Invalid(f"{name} stands by itself, so there is nothing to decide.", "hand")


def _parse_unseen(counts: object, most: Unseen, rules: Rules) -> Unseen:
    if not isinstance(counts, list | tuple) or len(counts) != len(RANKS):
        raise Invalid("Give ten counts: the unseen aces, twos, …, nines and ten-values.", "unseen")
    counts = [whole_as_int(count) for count in counts]
    for name, count, limit in zip(PLURALS, counts, most, strict=True):
        # The type is compared exactly, because to Python a JSON `true` is also the number 1.
        if type(count) is not int or not 0 <= count <= limit:
            raise Invalid(
                f"The unseen {name} must be a whole number from 0 to {limit}, which is what a "
                f"{rules.decks}-deck shoe holds beside the cards named, not {quoted(count)}.",
                "unseen",
            )
    return tuple(counts)
