"""Lays out the fan of a trip's money over time. Coordinates are percentages."""

from typing import NamedTuple

import numpy as np

from games.display.axes import Tick, short_money, tick_values
from games.engine.money import DOLLAR
from games.simulator.trips import stops_of
from games.strategy.multisets import Floats

from .wording import whole_dollars

TABLE_ROWS = 4


class FanChart(NamedTuple):
    outer: str
    inner: str
    middle: str
    start: str
    """How far down the opening money lies."""
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    rows: list[list[str]]


def fan_chart(fan: Floats, rounds: int, hours: float, span: tuple[float, float]) -> FanChart:
    """`fan` has five percentiles of the money, in cents, at each stop."""
    ticks = tick_values(*span, DOLLAR)
    shares = stops_of(rounds) / rounds

    def depth_of(cents: float) -> str:
        return f"{100 * (ticks[-1] - cents) / (ticks[-1] - ticks[0]):.1f}"

    def points(line: Floats) -> list[str]:
        pairs = zip(shares, line, strict=True)
        return [f"{100 * share:.1f},{depth_of(cents)}" for share, cents in pairs]

    def band(low: Floats, high: Floats) -> str:
        return " ".join([*points(high), *reversed(points(low))])

    def row(share: float) -> list[str]:
        amounts = [whole_dollars(float(np.interp(share, shares, line))) for line in fan[::2]]
        return [_time(share * hours), *amounts]

    return FanChart(
        outer=band(fan[0], fan[4]),
        inner=band(fan[1], fan[3]),
        middle=" ".join(points(fan[2])),
        start=depth_of(fan[2, 0]),
        x_ticks=[Tick("0", "Start"), Tick("50", _time(hours / 2)), Tick("100", _time(hours))],
        y_ticks=[Tick(depth_of(tick), short_money(tick)) for tick in ticks],
        rows=[row(number / TABLE_ROWS) for number in range(1, TABLE_ROWS + 1)],
    )


def _time(hours: float) -> str:
    return f"{round(60 * hours)} min" if hours < 1 else f"{round(hours, 2):g} h"
