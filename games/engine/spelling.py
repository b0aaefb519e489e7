"""Accepts other programs' ways of writing a JSON value.

A value that these functions do not recognise is returned unchanged, for the caller to refuse.
"""

from typing import Any

# Above this, a float may not be the number that was written.
_EXACT_FLOATS = 2**53


def whole_as_int(value: object) -> Any:
    """`6.0` as 6. JSON has one kind of number, and many programs write them all with a point."""
    if isinstance(value, float) and value.is_integer() and abs(value) < _EXACT_FLOATS:
        return int(value)
    return value


def plain_word(value: object) -> Any:
    """` ANY` as `any`."""
    return value.strip().lower() if isinstance(value, str) else value
