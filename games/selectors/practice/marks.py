from collections.abc import Mapping
from enum import Enum


class Mark(Enum):
    """Why a bet or a play was accepted, if it was."""

    EXACT = "exact"
    CLOSE = "close"
    """It is right for a fair guess at the decks left."""
    OWN_COUNT = "own count"
    """It is right for the count that the player had, which is graded apart."""
    ALL_IN = "all in"
    """The wallet could not cover the ramp's bet."""
    FURTHER_INDEX = "further index"
    """It follows an index beyond those that the player chose to be graded on."""
    WRONG = "wrong"


def first_that_holds(marks: Mapping[Mark, bool]) -> Mark:
    return next((mark for mark, holds in marks.items() if holds), Mark.WRONG)
