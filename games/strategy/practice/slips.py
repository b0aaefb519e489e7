"""Which card, counted wrongly, would explain a count that is off."""

from enum import Enum


class Slip(Enum):
    MISSED = "missed"
    TWICE = "twice"
    WRONG_SIGN = "wrong sign"


def slip_that_explains(tag: float, error: float) -> Slip | None:
    """`error` is the count that was given less the true one, and is not 0."""
    errors = {-tag: Slip.MISSED, tag: Slip.TWICE, -2 * tag: Slip.WRONG_SIGN}
    return errors.get(error)
