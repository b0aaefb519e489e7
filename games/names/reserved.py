"""Names that the site itself gives, and names that would pass for its staff."""

import re
import unicodedata

from .likeness import letters_alike

DEALER = "That name could be taken for the dealer’s. Choose another."
YOU = "That name could be taken for “You”, which marks each player’s own seat. Choose another."
COMPUTER = "That name could be taken for a computer player’s. Choose another."
UNNAMED = "That name could be taken for one that the site gives out. Choose another."
STAFF = "That name could be taken for a member of staff’s. Choose another."

_STAFF_WORDS = ("admin", "administrator", "moderator", "staff")
"""These pass for staff even beside another word, as in "Admin Sam"."""
_RESERVED = {
    DEALER: ("dealer", "croupier"),
    YOU: ("you",),
    COMPUTER: ("computer",),
    UNNAMED: ("guest", "deleted"),
    STAFF: (*_STAFF_WORDS, "mod", "support", "system"),
}
_TITLES = ("", "the", "real", "official", "site", "house", "blackjack")
_OBJECTIONS = {
    letters_alike(title + word): objection
    for objection, words in _RESERVED.items()
    for word in words
    for title in _TITLES
}


def objection_to_reserved(name: str) -> str | None:
    """A number after a reserved name does not free it, but "Dealer Dan" and "Young" are free."""
    name = unicodedata.normalize("NFC", name)
    bracketed = re.findall(r"[(\[](.*?)[)\]]", name)
    for part in (name, *bracketed):
        for reading in _readings(part):
            if reading in _OBJECTIONS:
                return _OBJECTIONS[reading]
    staff_words = {letters_alike(word) for word in _STAFF_WORDS}
    if any(staff_words.intersection(_readings(word)) for word in re.split(r"[\W_]+", name)):
        return STAFF
    return None


def _readings(text: str) -> tuple[str, str]:
    """A digit at the end may be a number, or may stand in for a letter."""
    return letters_alike(text), letters_alike(re.sub(r"[\d\W_]+$", "", text))
