"""Cards as people type them: `A 7`, `a7`, `10-6`, `AsKh`, `king, 5`."""

import re
import unicodedata
from typing import NamedTuple

from games.engine.errors import Invalid, quoted

_RANK_WORDS = {"10": "T", "TEN": "T", "JACK": "J", "QUEEN": "Q", "KING": "K", "ACE": "A"}
_SUIT_SIGNS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\N{VARIATION SELECTOR-16}")
# A sign separates only after a card, so that -5 is not taken for a five.
_SEPARATOR = re.compile(r"(?<=\S)\s*[-+/]|[\s,;\N{IDEOGRAPHIC COMMA}]+")
# A rank's name is tried first, or JACK would be read as a jack, the ace of clubs and a king.
_CARD = re.compile(r"(TEN|JACK|QUEEN|KING|ACE)|(10|[A2-9TJQK])([SHDC]?)")


class TypedCard(NamedTuple):
    rank: str
    suit: str
    """Empty if none was typed."""


def parse_typed_cards(text: str, field: str) -> list[TypedCard]:
    # NFKC turns the full-width letters and digits of East Asian keyboards into plain ones.
    words = _SEPARATOR.split(unicodedata.normalize("NFKC", text))
    return [card for word in words for card in _cards_in(word, field)]


def _cards_in(word: str, field: str) -> list[TypedCard]:
    letters = word.translate(_SUIT_SIGNS).upper()
    if _CARD.sub("", letters):
        raise Invalid(f"{quoted(word)} is not a card. {_advice(word)}", field)
    cards = []
    for name, sign, suit in _CARD.findall(letters):
        rank = name or sign
        cards.append(TypedCard(_RANK_WORDS.get(rank, rank), suit))
    return cards


def _advice(word: str) -> str:
    if re.fullmatch("1[1-9]|2[01]", word):
        return "For a total, give the cards that make it, such as 10 6."
    return "Write A, 2 to 10, T, J, Q or K for each card, such as A 7."
