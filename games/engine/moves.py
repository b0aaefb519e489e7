"""What a player can decide, and how a record spells it."""

import re
from enum import StrEnum
from typing import NamedTuple

from .errors import Invalid, quoted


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
_INSURE = re.compile(r"insure:([0-9]{1,18})")


def parse_move(text: object) -> Move:
    if isinstance(text, str):
        if move := _PLAIN_MOVES.get(text):
            return move
        if match := _INSURE.fullmatch(text):
            return Move(Action.INSURE, int(match[1]))
    raise Invalid(
        f"{quoted(text)} is not an action. "
        "Use hit, stand, double, split, surrender, insure:CENTS or decline.",
        "actions",
    )
