"""Reduces a name to what the eye takes in, so that names which look alike come out equal."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

# The database repeats these on usernames, in an index. Changing them takes a migration.
ASCII_LOOK_ALIKES = {"0": "o", "1": "l", "i": "l", "m": "rn"}
_ASCII = str.maketrans(ASCII_LOOK_ALIKES | {"|": "l"})
# Unicode's data takes the small Cyrillic em and ka and the Greek epsilon only as far as these.
_RARE_LATIN = str.maketrans({"\u028d": "m", "\u0138": "k", "\ua793": "e"})
# It also leaves out many letters that are small capitals, boxed, hooked or struck through.
_DECORATED_LATIN = re.compile(r"LATIN (?:\w+ )?LETTER (?:SMALL CAPITAL )?([A-Z])(?: WITH .*)?$")


@lru_cache(maxsize=2048)
def likeness(name: str) -> str:
    """Drops case, width, accents, spacing and punctuation. Pictures such as emoji stay."""
    if not name.isascii():
        # Shapes come before case, because a Greek capital nu is an N but a small one is a v.
        name = _plain_shapes(_plain_shapes(name).casefold())
    return "".join(filter(_stands_out, name.lower().translate(_ASCII)))


def letters_alike(name: str) -> str:
    """The likeness without its pictures, which do not make a name somebody else's."""
    return "".join(filter(str.isalnum, likeness(name)))


def _stands_out(character: str) -> bool:
    category = unicodedata.category(character)
    if category == "Lm":  # These are raised ticks and the like, which read as punctuation.
        return False
    return character.isalnum() or category in ("So", "Cn")


def _plain_shapes(text: str) -> str:
    text = unicodedata.normalize("NFD", text).translate(_confusables())
    text = unicodedata.normalize("NFKD", text).translate(_confusables())
    return "".join(map(_undecorated, text.translate(_RARE_LATIN)))


def _undecorated(character: str) -> str:
    latin = _DECORATED_LATIN.search(unicodedata.name(character, ""))
    return latin[1] if latin else character


@cache
def _confusables() -> dict[int, str]:
    """Read when the first name that is not ASCII needs it."""
    table = {}
    for line in files("games.names").joinpath("confusables.txt").read_text().splitlines():
        if not line.startswith("#"):
            source, *shape = (int(code, 16) for code in line.split())
            table[source] = "".join(map(chr, shape))
    return table
