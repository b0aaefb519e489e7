"""The marks along a chart's axes."""

import math
from typing import NamedTuple

from games.engine.money import DOLLAR


class Tick(NamedTuple):
    position: str
    label: str


def tick_values(low: float, high: float, min_step: int) -> list[float]:
    """A few round numbers, evenly spaced, that reach from `low` to `high`."""
    rough = max((high - low) / 4, min_step)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * each for each in (1, 2, 5, 10) if power * each >= rough)
    first = math.floor(low / step)
    last = max(math.ceil(high / step), first + 1)
    return [step * n for n in range(first, last + 1)]


def short_money(cents: float) -> str:
    dollars = abs(cents) / DOLLAR
    sign = "−" if cents < 0 else ""
    for unit, suffix in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        if dollars >= unit:
            return f"{sign}${dollars / unit:g}{suffix}"
    return f"{sign}${dollars:g}"
