"""What the calculator says about a position."""

from itertools import cycle
from typing import Any

from games.display.coaching import LABELS, edge_in_words
from games.engine.cards import SUITS, Cards
from games.selectors.coach.advice import advise
from games.strategy.chart import row_of
from games.strategy.position import ACE, TEN, Position
from games.strategy.typed_cards import parse_typed_cards

from .bars import EXAMPLE_BET, bars
from .rule_sets import RuleSet


def answer(position: Position, typed_hand: str, typed_up: str) -> dict[str, Any]:
    advice = advise(position)
    up, *hand = _as_cards(f"{typed_up} {typed_hand}")
    return {
        "hand": hand,
        "up": up,
        "holding": row_of(position.hand, may_split=False).name,
        "best": LABELS[advice.best],
        "book": LABELS[advice.book],
        "bars": bars(advice.values, advice.book, EXAMPLE_BET, advice.approximate),
        "dealer_bust": f"{advice.dealer_bust:.1%}",
        "faces_ten_or_ace": position.up in (TEN, ACE),
        "rule_set": RuleSet(position.rules),
        "edge": edge_in_words(position.rules),
    }


def _as_cards(text: str) -> Cards:
    """The cards to draw for valid text. Those typed without a suit take the suits in turn."""
    cards = parse_typed_cards(text, "hand")
    return tuple(card.rank + (card.suit or suit) for card, suit in zip(cards, cycle(SUITS)))
