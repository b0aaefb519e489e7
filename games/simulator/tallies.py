"""What the rounds added up to, and the figures that follow, each with its standard error."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from games.strategy.multisets import Floats, Ints

from .layout import BET, COUNTS
from .ramps import TRUE_COUNTS, Ramp, bets_by_count

# The counts of one shoe's rounds are much alike, so those rounds are no independent sample. Whole
# shoes are dealt into batches, and errors that depend on the count come from the batches' scatter.
BATCHES = 32
# A margin is this many standard errors, and holds the true figure 19 times in 20.
MARGIN = 1.96


class Estimate(NamedTuple):
    value: float
    error: float

    @property
    def margin(self) -> float:
        return MARGIN * self.error

    @property
    def low(self) -> float:
        return self.value - self.margin

    @property
    def high(self) -> float:
        return self.value + self.margin

    def times(self, factor: float) -> "Estimate":
        return Estimate(self.value * factor, self.error * abs(factor))


def mean_of(samples: int, total: float, squares: float) -> Estimate:
    mean = total / samples
    variance = max(squares / samples - mean**2, 0)
    return Estimate(mean, math.sqrt(variance / samples))


def chance_of(hits: int, tries: int) -> Estimate:
    """The error is Agresti and Coull's, so that what was never seen is not called impossible."""
    padded = (hits + 2) / (tries + 4)
    return Estimate(hits / tries, math.sqrt(padded * (1 - padded) / (tries + 4)))


class Figures(NamedTuple):
    """Of one round under a ramp, in units. A round that is only watched counts as a round."""

    rounds: int
    mean: Estimate
    sd: Estimate
    average_bet: Estimate


class CountFigures(NamedTuple):
    true_count: int
    share: Estimate
    edge: Estimate


@dataclass(frozen=True)
class Tally:
    """It is kept by true count and for a bet of one unit, so it prices any ramp."""

    sums: Ints
    """By batch and count: the rounds, their nets, and their squared nets."""

    @classmethod
    def empty(cls) -> "Tally":
        return cls(np.zeros((BATCHES, COUNTS, 3), np.int64))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.sums + other.sums)

    @property
    def in_units(self) -> Floats:
        """The three sums first, each by batch and count."""
        return np.moveaxis(self.sums / [1, BET, BET**2], -1, 0)

    def under(self, ramp: Ramp) -> Figures:
        bets = bets_by_count(ramp)
        rounds, nets, squares = self.in_units
        played = int(rounds.sum())
        mean = mean_of(played, float((nets @ bets).sum()), float((squares @ bets**2).sum()))
        sd = mean.error * math.sqrt(played)
        mean_square = self._for_each_round(squares @ bets**2)
        sd_error = mean_square.error / (2 * sd) if sd else 0
        return Figures(played, mean, Estimate(sd, sd_error), self._for_each_round(rounds @ bets))

    def by_count(self) -> list[CountFigures]:
        """For each true count at which a round began."""
        rounds, nets, squares = self.in_units
        figures = []
        for place, count in enumerate(TRUE_COUNTS.tolist()):
            played = int(rounds[:, place].sum())
            if played:
                edge = mean_of(played, float(nets[:, place].sum()), float(squares[:, place].sum()))
                figures.append(CountFigures(count, self._for_each_round(rounds[:, place]), edge))
        return figures

    def _for_each_round(self, by_batch: Floats) -> Estimate:
        rounds = self.sums[:, :, 0].sum(axis=1)
        mean = by_batch.sum() / rounds.sum()
        scatter = np.linalg.norm(by_batch - mean * rounds)
        return Estimate(float(mean), float(scatter / rounds.sum()))
