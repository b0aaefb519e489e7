"""The ways in which the game says no. Each message is a sentence for a player."""

from typing import ClassVar


class Refusal(Exception):
    code: ClassVar[str]


class Invalid(Refusal):
    """The input is malformed, whatever the state of play. `field` names the input at fault."""

    code = "invalid"

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class IllegalAction(Refusal):
    code = "illegal_action"


class InsufficientFunds(Refusal):
    code = "insufficient_funds"


class Incomplete(Refusal):
    code = "incomplete"


def quoted(value: object) -> str:
    """Somebody's input, cut short enough to go in a message."""
    text = repr(value)
    return text if len(text) <= 40 else text[:39] + "…"
