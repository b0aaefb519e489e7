"""A card is its rank and its suit, as text: `AS`, `TH`."""

from collections.abc import Iterable
from typing import TypeAlias

from .errors import Invalid, quoted

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "SHDC"
DECK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)
PIPS = {card: min(RANKS.index(card[0]) + 1, 10) for card in DECK}

RANK_NAMES = {rank: rank for rank in RANKS} | {
    "A": "ace",
    "T": "10",
    "J": "jack",
    "Q": "queen",
    "K": "king",
}
SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}

_SPELLINGS = {
    rank + suit: card
    for card in DECK
    for rank in (card[0], card[0].lower(), *(["10"] if card[0] == "T" else []))
    for suit in (card[1], card[1].lower())
}


def parse_cards(text: str) -> Cards:
    """Cards between spaces, in either case, with `10H` as another way to write `TH`."""
    try:
        return tuple([_SPELLINGS[word] for word in text.split()])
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
    hard = sum(values)
    return hard + 10 if hard <= 11 and 1 in values else hard


def is_natural(cards: Cards) -> bool:
    return len(cards) == 2 and total(cards) == 21
