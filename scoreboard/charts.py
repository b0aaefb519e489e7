"""Lays out the charts. Coordinates are percentages, so text keeps its size at any width."""

import math
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import dateformat, timezone

from games.engine.money import DOLLAR, format_money
from games.selectors.figures import Figures

from .stats import Stretch

MAX_POINTS = 120
ACCURACY_POINTS = 15
DECISIONS_A_POINT = 20
TIME_FORMATS = {
    timedelta(minutes=5): "H:i:s",
    timedelta(1): "H:i",
    timedelta(4): "j M H:i",
    timedelta(365): "j M",
    timedelta.max: "M Y",
}


class Tick(NamedTuple):
    at: str
    label: str


class Line(NamedTuple):
    name: str
    points: str
    end: str


class Chart(NamedTuple):
    lines: list[Line]
    across: list[Tick]
    up: list[Tick]
    table: list[list[str]]


def winnings(stretches: Sequence[Stretch]) -> Chart:
    times, results, predicted = [stretches[0].start], [0.0], [0.0]
    for each in _merged(stretches, lambda figures: 1, math.ceil(len(stretches) / MAX_POINTS)):
        times.append(each.end)
        results.append(results[-1] + each.figures.net)
        predicted.append(predicted[-1] + each.figures.house_edge + each.figures.decisions_value)
    ticks = _round_numbers(min(*results, *predicted), max(*results, *predicted), DOLLAR)
    series = {"predicted": predicted, "result": results}
    return _chart(times, series, ticks, lambda cents: format_money(round(cents)), _short_money)


def accuracy(stretches: Sequence[Stretch]) -> Chart | None:
    """None until there are two points with enough decisions to mean something."""
    size = max(DECISIONS_A_POINT, sum(s.figures.decisions for s in stretches) // ACCURACY_POINTS)
    groups = _merged(stretches, lambda figures: figures.decisions, size)
    if len(groups) > 1 and groups[-1].figures.decisions < DECISIONS_A_POINT:
        groups[-2:] = _merged(groups[-2:], lambda figures: 0, 1)
    if len(groups) < 2:
        return None
    shares = [100 * (each.figures.accuracy or 0) for each in groups]
    ticks = [100 + each for each in _round_numbers(min(*shares, 99) - 100, 0, 1)]
    times = [each.end for each in groups]
    return _chart(times, {"result": shares}, ticks, "{:.1f}%".format, "{:g}%".format)


def _merged(
    stretches: Sequence[Stretch], weigh: Callable[[Figures], int], size: int
) -> list[Stretch]:
    groups, weight = list[Stretch](), size
    for each in stretches:
        if weight >= size:
            groups.append(Stretch(each.start, each.end, Figures()))
            weight = 0
        groups[-1] = Stretch(groups[-1].start, each.end, groups[-1].figures)
        groups[-1].figures.add(each.figures)
        weight += weigh(each.figures)
    return groups


def _chart(
    times: list[datetime],
    series: dict[str, list[float]],
    ticks: list[float],
    exact: Callable[[float], str],
    short: Callable[[float], str],
) -> Chart:
    times[-1] = max(min(times[-1], timezone.now()), times[-2] + timedelta(seconds=1))
    length = times[-1] - times[0]

    def x(time: datetime) -> str:
        return f"{100 * ((time - times[0]) / length):.1f}"

    def y(value: float) -> str:
        return f"{100 * (ticks[-1] - value) / (ticks[-1] - ticks[0]):.1f}"

    def when(time: datetime) -> str:
        form = next(form for longest, form in TIME_FORMATS.items() if length < longest)
        return dateformat.format(timezone.localtime(time), form)

    lines = [
        Line(
            name,
            " ".join(f"{x(t)},{y(v)}" for t, v in zip(times, values, strict=True)),
            y(values[-1]),
        )
        for name, values in series.items()
    ]
    shown = range(len(times) - 1, -1, -math.ceil(len(times) / ACCURACY_POINTS))
    return Chart(
        lines,
        across=[
            Tick(x(time), when(time)) for time in (times[0] + length * n / 2 for n in range(3))
        ],
        up=[Tick(y(tick), short(tick)) for tick in ticks],
        table=[[when(times[n]), *(exact(values[n]) for values in series.values())] for n in shown],
    )


def _round_numbers(low: float, high: float, least: int) -> list[float]:
    """A few evenly spaced ticks that enclose both."""
    rough = max((high - low) / 4, least)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * each for each in (1, 2, 5, 10) if power * each >= rough)
    first = math.floor(low / step)
    return [step * n for n in range(first, max(math.ceil(high / step), first + 1) + 1)]


def _short_money(cents: float) -> str:
    dollars = abs(cents) / DOLLAR
    unit, mark = next(
        each for each in ((1e9, "B"), (1e6, "M"), (1e3, "k"), (0, "")) if dollars >= each[0]
    )
    return f"{'−' if cents < 0 else ''}${dollars / (unit or 1):g}{mark}"
