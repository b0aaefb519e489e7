"""A card is its rank and its suit, as text: `AS`, `TH`."""

from collections.abc import Iterable
from typing import TypeAlias

from .errors import Invalid, quoted

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "SHDC"
DECK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)
# A card's pips are its value, with an ace counted as 1.
PIPS = {card: min(RANKS.index(card[0]) + 1, 10) for card in DECK}

RANK_NAMES = {rank: rank for rank in RANKS} | {
    "A": "ace",
    "T": "10",
    "J": "jack",
    "Q": "queen",
    "K": "king",
}
SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}


def _spellings_of(card: Card) -> list[str]:
    rank = card[0]
    suit = card[1]
    ranks = [rank, rank.lower()]
    if rank == "T":
        ranks.append("10")
    return [written + letter for written in ranks for letter in (suit, suit.lower())]


_CARD_BY_SPELLING = {spelling: card for card in DECK for spelling in _spellings_of(card)}


def parse_cards(text: str) -> Cards:
    """Cards between spaces, in either case, with `10H` as another way to write `TH`."""
    try:
        return tuple([_CARD_BY_SPELLING[word] for word in text.split()])
    except KeyError as error:
        raise Invalid(
            f"{quoted(error.args[0])} is not a card. Write a rank (A, 2 to 9, T, J, Q, K) "
            "and a suit (S, H, D, C), with a space between cards.",
            "cards",
        ) from None


def card_name(card: Card) -> str:
    return f"{RANK_NAMES[card[0]]} of {SUIT_NAMES[card[1]]}"


def is_ace(card: Card) -> bool:
    return card[0] == "A"


def pips(cards: Iterable[Card]) -> int:
    """The sum of the cards with every ace counted as 1."""
    return sum(map(PIPS.__getitem__, cards))


def is_soft(cards: Cards) -> bool:
    """Whether an ace counts 11."""
    return pips(cards) != total(cards)


def total(cards: Cards) -> int:
    values = [PIPS[card] for card in cards]
    hard_total = sum(values)
    return hard_total + 10 if hard_total <= 11 and 1 in values else hard_total


def is_natural(cards: Cards) -> bool:
    return len(cards) == 2 and total(cards) == 21
