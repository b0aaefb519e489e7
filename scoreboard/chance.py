"""Is it rigged? A count of blackjacks, against the range that chance allows."""

import math
from typing import NamedTuple

CONFIDENCE = 0.99
# Counts further than this many standard deviations from the mean are too unlikely to matter.
MAX_DEVIATIONS = 8


class BlackjackCheck(NamedTuple):
    who: str
    found: int
    expected: float
    low: int
    high: int

    @property
    def is_usual(self) -> bool:
        return self.low <= self.found <= self.high


def check_blackjacks(who: str, count: int, rounds: int, expected: float) -> BlackjackCheck:
    low, high = usual_range(rounds, expected / rounds)
    return BlackjackCheck(who, count, expected, low, high)


def usual_range(tries: int, chance: float) -> tuple[int, int]:
    """The lowest and highest usual counts. Each tail beyond them has at most half a percent."""
    if chance <= 0:
        return 0, 0
    spread = MAX_DEVIATIONS * math.sqrt(tries * chance)
    tail = (1 - CONFIDENCE) / 2
    low = None
    count = max(0, int(tries * chance - spread))
    cumulative = 0.0
    while True:
        cumulative += _chance_of_exactly(count, tries, chance)
        if low is None and cumulative > tail:
            low = count
        if low is not None and cumulative >= 1 - tail:
            return low, count
        count += 1


def _chance_of_exactly(count: int, tries: int, chance: float) -> float:
    """The binomial formula, in logarithms so that large numbers do not overflow."""
    log_ways = math.lgamma(tries + 1) - math.lgamma(count + 1) - math.lgamma(tries - count + 1)
    return math.exp(log_ways + count * math.log(chance) + (tries - count) * math.log1p(-chance))
