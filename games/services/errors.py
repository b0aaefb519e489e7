"""Refusals that concern the table rather than the cards, and failures that are no bug."""

from django.db import InterfaceError, OperationalError

from games.engine.errors import Refusal

OUTAGES = (OperationalError, InterfaceError)
"""A lost database or a full disk."""


class Stale(Refusal):
    code = "stale"


class Forbidden(Refusal):
    code = "forbidden"


class Throttled(Refusal):
    code = "throttled"

    def __init__(self, what: str, seconds: int) -> None:
        super().__init__(f"Too many {what}. Try again in {seconds} s.")
        self.seconds = seconds


class TableFull(Refusal):
    code = "table_full"
