"""A ramp is the bet in units at true counts of 0 or less, 1, 2 and so on. Its last holds above."""

import re
from typing import TypeAlias

import numpy as np

from games.engine.errors import Invalid, quoted
from games.strategy.counting import System
from games.strategy.multisets import Floats

from .layout import FURTHEST_COUNT

Ramp: TypeAlias = tuple[float, ...]

FLAT: Ramp = (1,)
HI_LO_RAMP: Ramp = (1, 2, 4, 8, 12)
MOST_UNITS = 1000
LONGEST = FURTHEST_COUNT + 1
TRUE_COUNTS = np.arange(-FURTHEST_COUNT, FURTHEST_COUNT + 1)
_BET = re.compile(r"[0-9]{1,9}(\.[0-9]{0,9})?|\.[0-9]{1,9}")


def parse_ramp(typed: str) -> Ramp:
    words = re.split(r"\s*[,;]\s*|\s+", typed.strip().rstrip(",; "))
    for word in words:
        if not _BET.fullmatch(word) or float(word) > MOST_UNITS:
            raise Invalid(
                f"A ramp is bets of 0 to {MOST_UNITS} units, such as 1,2,4,8,12, "
                f"and {quoted(word)} is not one.",
                "ramp",
            )
    if len(words) > LONGEST:
        raise Invalid(f"A ramp has {LONGEST} bets at most, not {len(words)}.", "ramp")
    ramp = tuple(map(float, words))
    if not any(ramp):
        raise Invalid("That ramp only watches. Bet something at one count at least.", "ramp")
    return ramp


def spell_ramp(ramp: Ramp) -> str:
    return ",".join(f"{bet:g}" for bet in ramp)


def usual_ramp(system: System) -> Ramp:
    """A common spread of 1 to 12, stretched for a system whose count moves further."""
    counts = np.arange(round((len(HI_LO_RAMP) - 1) * system.scale) + 1)
    bets = np.interp(counts / system.scale, range(len(HI_LO_RAMP)), HI_LO_RAMP)
    return (*bets[:-1].round().tolist(), HI_LO_RAMP[-1])


def bet_at(true_count: int, ramp: Ramp) -> float:
    return ramp[min(max(true_count, 0), len(ramp) - 1)]


def bets_by_count(ramp: Ramp) -> Floats:
    return np.array([bet_at(count, ramp) for count in TRUE_COUNTS.tolist()], float)
