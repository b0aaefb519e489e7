"""Refusals that concern the table rather than the cards, and failures that are no bug."""

from django.db import InterfaceError, OperationalError

from games.engine.errors import Refusal

OUTAGES = (OperationalError, InterfaceError)
"""The errors that a lost database or a full disk raises."""


class Stale(Refusal):
    code = "stale"


class Forbidden(Refusal):
    code = "forbidden"


class Throttled(Refusal):
    """One caller has reached their own limit."""

    code = "throttled"
    status = 429
    sentence = "Too many {what}. Try again in {seconds} s."

    def __init__(self, what: str, seconds: int) -> None:
        super().__init__(self.sentence.format(what=what, seconds=seconds))
        self.seconds = seconds


class Busy(Throttled):
    """All callers together have reached the site's limit."""

    code = "unavailable"
    status = 503
    sentence = "The site has all the {what} that it can take. Try again in {seconds} s."


class TableFull(Refusal):
    code = "table_full"
