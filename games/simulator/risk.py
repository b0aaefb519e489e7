"""What a round's mean and swing mean in the long run, and the ramp that makes the most of them."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from .layout import FURTHEST_COUNT
from .ramps import Ramp, bets_by_count
from .tallies import Figures, Tally

# A count with less than this share of the rounds is too rare to have a bet of its own.
RARE_SHARE = 0.001


class Range(NamedTuple):
    """A figure, and what it would be at either end of the mean's margin."""

    value: float
    low: float
    high: float


def _over_the_margin(figures: Figures, figure_for: Callable[[float], float]) -> Range:
    mean = figures.mean
    return Range(figure_for(mean.value), *sorted([figure_for(mean.low), figure_for(mean.high)]))


def _score(mean: float, sd: float) -> float:
    return 10**6 * (mean / sd) ** 2 if mean > 0 and sd else 0


def _ruin(mean: float, variance: float, bankroll: float) -> float:
    return math.exp(-2 * mean * bankroll / variance) if mean > 0 and variance else 1


def score(figures: Figures) -> Range:
    """The win in 100 rounds with $10,000, if the unit is sized for the fastest growth."""
    return _over_the_margin(figures, lambda mean: _score(mean, figures.sd.value))


def n0(figures: Figures) -> Range:
    """The rounds after which the expected win equals one standard deviation. It may be infinite."""
    value, low, high = (10**6 / each if each else math.inf for each in score(figures))
    return Range(value, low=high, high=low)


def risk_of_ruin(figures: Figures, bankroll: float) -> Range:
    """The chance of ever losing this many units, for one who never changes the unit."""
    return _over_the_margin(figures, lambda mean: _ruin(mean, figures.sd.value**2, bankroll))


def bankroll_for(figures: Figures, risk: float) -> Range:
    """The units that make the risk of ruin this small. It may be infinite."""
    needed = -math.log(risk) * figures.sd.value**2 / 2
    return _over_the_margin(figures, lambda mean: needed / mean if mean > 0 else math.inf)


def best_ramp(tally: Tally, bankroll: float, risk: float, least: int, most: int) -> Ramp | None:
    """The ramp of whole units that wins most within the risk or, failing that, the safest.

    None if no ramp from `least` to `most` units wins at all.
    """
    rounds, nets, squares = tally.in_units.sum(axis=1)
    ranked = []
    for ramp in set(_ramps_in_step_with_the_edge(tally, least, most)):
        bets = bets_by_count(ramp)
        mean = nets @ bets / rounds.sum()
        if mean > 0:
            variance = squares @ bets**2 / rounds.sum() - mean**2
            too_risky_by = max(_ruin(mean, variance, bankroll) - risk, 0)
            ranked.append((too_risky_by, -mean, ramp))
    return min(ranked)[-1] if ranked else None


def _ramps_in_step_with_the_edge(tally: Tally, least: int, most: int) -> Iterator[Ramp]:
    """Kelly's rule: for a given swing, the win is largest where bets follow edge ÷ variance."""
    rounds, nets, squares = tally.in_units.sum(axis=1)[:, FURTHEST_COUNT + 1 :]
    is_common = rounds > RARE_SHARE * tally.sums[:, :, 0].sum()
    # Chance may put a count's edge under the one before it, but a ramp never steps down.
    kelly = np.maximum.accumulate(nets / np.maximum(squares, 1) * is_common)
    for bankroll in np.geomspace(1, 1000 * most, 500):
        bets = [least, *np.clip(np.round(bankroll * kelly), least, most).tolist()]
        yield tuple(bets[: bets.index(bets[-1]) + 1])
