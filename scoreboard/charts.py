"""Lays out the charts. Coordinates are percentages, so text keeps its size at any width."""

import math
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from itertools import accumulate
from typing import NamedTuple

from django.utils import dateformat, timezone

from games.display.axes import Tick, short_money, tick_values
from games.engine.money import DOLLAR, format_money
from games.models.figures import Figures

from .stats import MAX_POINTS, Stretch

ACCURACY_POINTS = 15
MIN_DECISIONS_PER_POINT = 20
TIME_FORMATS = {
    timedelta(minutes=5): "H:i:s",
    timedelta(1): "H:i",
    timedelta(4): "j M H:i",
    timedelta(365): "j M",
    timedelta.max: "M Y",
}


class Line(NamedTuple):
    name: str
    points: str
    end: str


class Chart(NamedTuple):
    lines: list[Line]
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    table: list[list[str]]


class Axis(NamedTuple):
    positions: list[float]
    """Where each point lies, from 0 at the left to 1 at the right."""
    names: list[str]
    """What the table calls each point."""
    ticks: list[Tick]


def winnings(stretches: Sequence[Stretch]) -> Chart:
    """The x axis counts rounds, because on a time axis an evening's play has almost no width."""
    size = math.ceil(sum(each.figures.rounds for each in stretches) / MAX_POINTS)
    groups = _merged(stretches, lambda figures: figures.rounds, size)
    results = [0.0]
    predicted = [0.0]
    for each in groups:
        results.append(results[-1] + each.figures.net)
        predicted.append(predicted[-1] + each.figures.house_edge + each.figures.decisions_value)
    ticks = tick_values(min(*results, *predicted), max(*results, *predicted), DOLLAR)
    series = {"predicted": predicted, "result": results}
    axis = _round_axis(groups)
    return _chart(axis, series, ticks, lambda cents: format_money(round(cents)), short_money)


def accuracy(stretches: Sequence[Stretch]) -> Chart | None:
    """None until there are two points with enough decisions to mean something."""
    size = max(
        MIN_DECISIONS_PER_POINT, sum(s.figures.decisions for s in stretches) // ACCURACY_POINTS
    )
    groups = _merged(stretches, lambda figures: figures.decisions, size)
    if len(groups) > 1 and groups[-1].figures.decisions < MIN_DECISIONS_PER_POINT:
        # A last group that is too small joins the one before it.
        groups[-2:] = _merged(groups[-2:], lambda figures: 0, 1)
    if len(groups) < 2:
        return None
    shares = [100 * (each.figures.accuracy or 0) for each in groups]
    ticks = [100 + each for each in tick_values(min(*shares, 99) - 100, 0, 1)]
    axis = _time_axis([each.end for each in groups])
    return _chart(axis, {"result": shares}, ticks, "{:.1f}%".format, "{:g}%".format)


def _merged(
    stretches: Sequence[Stretch], weigh: Callable[[Figures], int], size: int
) -> list[Stretch]:
    """Joins neighbouring stretches until each group weighs at least `size`."""
    groups: list[Stretch] = []
    weight = size
    for each in stretches:
        if weight >= size:
            groups.append(Stretch(each.start, each.end, Figures()))
            weight = 0
        groups[-1] = Stretch(groups[-1].start, each.end, groups[-1].figures)
        groups[-1].figures.add(each.figures)
        weight += weigh(each.figures)
    return groups


def _round_axis(groups: list[Stretch]) -> Axis:
    counts = list(accumulate(each.figures.rounds for each in groups))
    total = counts[-1]
    names = [f"Round {count:,}" for count in counts]
    ticks = [Tick("0", "Start"), Tick("100", f"Round {total:,}")]
    if total > 1:
        half = total // 2
        ticks.insert(1, Tick(f"{100 * half / total:.1f}", f"{half:,}"))
    return Axis([0, *(count / total for count in counts)], ["Start", *names], ticks)


def _time_axis(times: list[datetime]) -> Axis:
    times[-1] = max(min(times[-1], timezone.now()), times[-2] + timedelta(seconds=1))
    length = times[-1] - times[0]
    time_format = next(
        time_format for longest, time_format in TIME_FORMATS.items() if length < longest
    )

    def format_time(time: datetime) -> str:
        return dateformat.format(timezone.localtime(time), time_format)

    ticks = [
        Tick(str(position), format_time(times[0] + length * position / 100))
        for position in (0, 50, 100)
    ]
    return Axis(
        [(time - times[0]) / length for time in times], list(map(format_time, times)), ticks
    )


def _chart(
    axis: Axis,
    series: dict[str, list[float]],
    ticks: list[float],
    format_exact: Callable[[float], str],
    format_short: Callable[[float], str],
) -> Chart:
    def y_of(value: float) -> str:
        return f"{100 * (ticks[-1] - value) / (ticks[-1] - ticks[0]):.1f}"

    def points(values: list[float]) -> str:
        pairs = zip(axis.positions, values, strict=True)
        return " ".join(f"{100 * place:.1f},{y_of(value)}" for place, value in pairs)

    count = len(axis.positions)
    table_points = range(count - 1, -1, -math.ceil(count / ACCURACY_POINTS))
    return Chart(
        lines=[Line(name, points(values), y_of(values[-1])) for name, values in series.items()],
        x_ticks=axis.ticks,
        y_ticks=[Tick(y_of(tick), format_short(tick)) for tick in ticks],
        table=[
            [axis.names[n], *(format_exact(values[n]) for values in series.values())]
            for n in table_points
        ],
    )
