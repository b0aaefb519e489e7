"""Cards as deckofcardsapi.com writes them: ten's rank is 0, and there are two jokers."""

from .cards import DECK, Card, Cards
from .errors import Invalid, quoted

JOKER_SUITS = {"X1": "black", "X2": "red"}
JOKERS: Cards = tuple(JOKER_SUITS)

_CARD_BY_SPELLING = {
    card.replace("T", ten): card for card in DECK + JOKERS for ten in ("0", "10", "T")
}


def code_of(card: Card) -> str:
    return card.replace("T", "0")


def parse_codes(text: str) -> Cards:
    """Codes between commas or spaces, in either case."""
    codes = text.replace(",", " ").split()
    for code in codes:
        if code.upper() not in _CARD_BY_SPELLING:
            raise Invalid(
                f"{quoted(code)} is not a card. Write a rank (A, 2 to 9, 0 for ten, J, Q, K) and a "
                "suit (S, H, D, C), or X1 or X2 for a joker, with a comma between cards."
            )
    return tuple(_CARD_BY_SPELLING[code.upper()] for code in codes)
