"""Simulated figures in words, each with its margin."""

import math
from collections.abc import Callable
from typing import NamedTuple

from games.display.amounts import percent
from games.engine.money import DOLLAR, format_money
from games.simulator.risk import Range
from games.simulator.tallies import Estimate

CENTS_SHOWN_BELOW = 100 * DOLLAR


class Figure(NamedTuple):
    label: str
    value: str
    margin: str
    about: str = ""


class Verdict(NamedTuple):
    tone: str
    headline: str
    detail: str


def rounded_money(cents: float, *, signed: bool = False) -> str:
    if abs(cents) < CENTS_SHOWN_BELOW:
        return format_money(round(cents), signed=signed)
    return whole_dollars(cents, signed=signed)


def whole_dollars(cents: float, *, signed: bool = False) -> str:
    return format_money(round(cents / DOLLAR) * DOLLAR, signed=signed)


def roughly(number: float, digits: int = 3) -> float:
    return float(f"{number:.{digits}g}")


def chance(share: float) -> str:
    """Neither end is claimed as certain."""
    if share < 0.001:
        return "under 0.1%"
    return "over 99.9%" if share > 0.999 else percent(share)


def money_figure(label: str, cents: Estimate, about: str = "", *, signed: bool = False) -> Figure:
    if abs(cents.value) < CENTS_SHOWN_BELOW:
        margin = rounded_money(max(cents.margin, 1))
    else:
        margin = whole_dollars(max(cents.margin, DOLLAR))
    return Figure(label, rounded_money(cents.value, signed=signed), f"± {margin}", about)


def chance_figure(label: str, share: Estimate) -> Figure:
    return Figure(label, chance(share.value), f"± {percent(max(share.margin, 0.001))}")


def range_of_chances(shares: Range) -> str:
    low = chance(shares.low)
    high = chance(shares.high)
    return "throughout the margin" if low == high else f"{low} to {high}"


def range_in_words(figure: Range, spell: Callable[[float], str]) -> str:
    if math.isinf(figure.high):
        return f"{spell(figure.low)} or more"
    return f"{spell(figure.low)} to {spell(figure.high)}"
