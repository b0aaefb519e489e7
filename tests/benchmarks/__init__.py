"""Each module's `run` yields figures. `make bench` prints them as one table."""

from typing import NamedTuple


class Figure(NamedTuple):
    measure: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]
