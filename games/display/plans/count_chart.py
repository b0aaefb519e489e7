"""Lays out the edge and the frequency of each true count. Coordinates are percentages."""

from typing import NamedTuple

from games.display.amounts import percent, signed
from games.display.axes import Tick, tick_values
from games.simulator.tallies import CountFigures, Estimate, Tally

LEAST_SHARE_SHOWN = 0.003
MOST_LABELS = 9
BAR_WIDTH = 0.76


class Bar(NamedTuple):
    x: str
    width: str
    centre: str
    y: str
    height: str
    low: str
    high: str
    """With `low`, the ends of its margin."""
    favours_you: bool


class Plot(NamedTuple):
    bars: list[Bar]
    y_ticks: list[Tick]


class CountChart(NamedTuple):
    edges: Plot
    shares: Plot
    x_ticks: list[Tick]
    rows: list[tuple[str, str, str]]


def count_chart(tally: Tally) -> CountChart:
    counts = [each for each in tally.by_count() if each.share.value >= LEAST_SHARE_SHOWN]
    label_step = 1 + (len(counts) - 1) // MOST_LABELS
    x_ticks = [
        Tick(_across(place + 0.5, counts), signed(each.true_count))
        for place, each in enumerate(counts)
        if each.true_count % label_step == 0
    ]
    return CountChart(
        edges=_plot([each.edge for each in counts], counts),
        shares=_plot([each.share for each in counts], counts),
        x_ticks=x_ticks,
        rows=[(signed(count), _cell(edge), _cell(share)) for count, share, edge in counts],
    )


def _cell(share: Estimate) -> str:
    return f"{percent(share.value, 2)} ± {percent(max(share.margin, 0.0001), 2)}"


def _across(places: float, counts: list[CountFigures]) -> str:
    return f"{100 * places / len(counts):.2f}"


def _plot(values: list[Estimate], counts: list[CountFigures]) -> Plot:
    lowest = min(0, *(each.low for each in values))
    highest = max(0, *(each.high for each in values))
    percents = tick_values(100 * lowest, 100 * highest, min_step=1)

    def depth_of(share: float) -> float:
        return 100 * (percents[-1] - 100 * share) / (percents[-1] - percents[0])

    bars = [
        Bar(
            x=_across(place + (1 - BAR_WIDTH) / 2, counts),
            width=_across(BAR_WIDTH, counts),
            centre=_across(place + 0.5, counts),
            y=f"{depth_of(max(each.value, 0)):.1f}",
            height=f"{abs(depth_of(each.value) - depth_of(0)):.1f}",
            low=f"{depth_of(each.low):.1f}",
            high=f"{depth_of(each.high):.1f}",
            favours_you=count.edge.value > 0,
        )
        for place, (each, count) in enumerate(zip(values, counts, strict=True))
    ]
    ticks = [Tick(f"{depth_of(each / 100):.1f}", percent(each / 100, 0)) for each in percents]
    return Plot(bars, ticks)
