"""The characters that a nickname may have."""

import re
import unicodedata
from itertools import groupby

from games.engine.errors import Invalid

MAX_CHARACTERS = 16
MAX_CODE_POINTS = 64
"""Accents, joiners and skin tones are stored too, though they do not count as characters."""
MAX_STACKED_MARKS = 4

TOO_LONG = f"A nickname has at most {MAX_CHARACTERS} characters."
CONTROL = "A nickname cannot have line breaks, tabs or other control characters."
DIRECTION = "A nickname cannot have characters that change the direction of text."
INVISIBLE = "A nickname cannot have invisible characters."
UNKNOWN = "A nickname cannot have private or unassigned characters, which others cannot see."
LOOSE_MARK = "An accent in a nickname needs a letter to sit on."
STACKED = f"A nickname cannot stack more than {MAX_STACKED_MARKS} accents on one letter."

_DIRECTION = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# Unicode counts these as letters, marks or symbols, but they draw nothing.
_BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\ufffc\U0001d159]")
# Persian, the scripts of India and emoji need a joiner after a character that is not ASCII.
_JOINER = re.compile("(?<=[^\x00-\x7f\u200c\u200d])[\u200c\u200d]")
# The flags of England, Scotland and Wales are a black flag and six invisible tags.
_FLAG_TAGS = re.compile("(?<=\U0001f3f4)[\U000e0061-\U000e007a]{5}\U000e007f")
_SKIN_TONE = re.compile("(?<=[\u261d-\U0001faff])[\U0001f3fb-\U0001f3ff]")
# Phones know newer emoji than Python does.
_EMOJI = re.compile("[\U0001f300-\U0001faff]")


def spell_nickname(typed: str) -> str:
    """Returns it as it is stored, which is empty for none. Raises `Invalid` with the cause."""
    spaced = "".join(" " if unicodedata.category(each) == "Zs" else each for each in typed)
    tidied = re.sub(" +", " ", spaced).strip(" ")
    # Normalising is slow on a long run of accents, and never leaves less than a quarter.
    if len(tidied) > 4 * MAX_CODE_POINTS:
        raise Invalid(TOO_LONG, "nickname")
    nickname = unicodedata.normalize("NFC", tidied)
    objection = _objection(nickname)
    if objection:
        raise Invalid(objection, "nickname")
    return nickname


def _objection(nickname: str) -> str | None:
    drawn = nickname
    for helper in (_JOINER, _FLAG_TAGS, _SKIN_TONE):
        drawn = helper.sub("", drawn)
    for character in drawn:
        objection = _objection_to_character(character)
        if objection:
            return objection
    if any(_is_mark(word[0]) for word in drawn.split()):
        return LOOSE_MARK
    stacks = [len(list(run)) for is_mark, run in groupby(drawn, _is_mark) if is_mark]
    if max(stacks, default=0) > MAX_STACKED_MARKS:
        return STACKED
    if len(drawn) - sum(stacks) > MAX_CHARACTERS or len(nickname) > MAX_CODE_POINTS:
        return TOO_LONG
    return None


def _objection_to_character(character: str) -> str | None:
    category = unicodedata.category(character)
    if _DIRECTION.match(character):
        return DIRECTION
    if category in ("Cc", "Zl", "Zp"):
        return CONTROL
    if category == "Cf" or _BLANK.match(character):
        return INVISIBLE
    if category in ("Cn", "Co", "Cs") and not _EMOJI.match(character):
        return UNKNOWN
    return None


def _is_mark(character: str) -> bool:
    """Whether it is drawn on the character before it, and takes no room of its own."""
    return unicodedata.category(character) in ("Mn", "Me")
