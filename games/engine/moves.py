"""What a player can decide, and how a record spells it."""

import re
from enum import StrEnum
from typing import NamedTuple

from .errors import Invalid, quoted
from .spelling import plain_word


class Action(StrEnum):
    INSURE = "insure"
    DECLINE = "decline"
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"


INSURANCE_ANSWERS = (Action.INSURE, Action.DECLINE)


class Move(NamedTuple):
    action: Action
    amount: int = 0

    def __str__(self) -> str:
        return f"insure:{self.amount}" if self.action is Action.INSURE else self.action.value


_PLAIN_MOVES = {action.value: Move(action) for action in Action if action is not Action.INSURE}
# A program may write 5000 cents as 5000.0. Whoever writes 50.00 means dollars, and is refused.
_INSURE = re.compile(r"insure *: *([0-9]{1,18})(?:\.0)?")


def parse_move(text: object) -> Move:
    word = plain_word(text) if isinstance(text, str) else ""
    if word in _PLAIN_MOVES:
        return _PLAIN_MOVES[word]
    insured = _INSURE.fullmatch(word)
    if insured:
        return Move(Action.INSURE, int(insured[1]))
    raise Invalid(
        f"{quoted(text)} is not an action. "
        "Use hit, stand, double, split, surrender, insure:CENTS or decline.",
        "actions",
    )
