"""Is it rigged? A count of blackjacks, against the range that chance allows."""

import math
from typing import NamedTuple

CONFIDENCE = 0.99
# Further out than this many standard deviations, nothing is left to add.
REACH = 8


class Check(NamedTuple):
    who: str
    found: int
    expected: float
    low: int
    high: int

    @property
    def is_usual(self) -> bool:
        return self.low <= self.found <= self.high


def check(who: str, count: int, rounds: int, expected: float) -> Check:
    return Check(who, count, expected, *usual_range(rounds, expected / rounds))


def usual_range(tries: int, chance: float) -> tuple[int, int]:
    """The binomial's middle: each tail outside it has at most half a percent."""
    if chance <= 0:
        return 0, 0
    spread, tail = REACH * math.sqrt(tries * chance), (1 - CONFIDENCE) / 2
    low, count, below = None, max(0, int(tries * chance - spread)), 0.0
    while True:
        ways = math.lgamma(tries + 1) - math.lgamma(count + 1) - math.lgamma(tries - count + 1)
        below += math.exp(ways + count * math.log(chance) + (tries - count) * math.log1p(-chance))
        if low is None and below > tail:
            low = count
        if low is not None and below >= 1 - tail:
            return low, count
        count += 1
