"""Lays out the chart of a table match's stacks. Coordinates are percentages."""

from typing import NamedTuple

from games.display.axes import Tick, short_money, tick_values
from games.display.table.places import initial
from games.engine.money import DOLLAR
from games.selectors.matches.podium import ResultView
from games.selectors.matches.standings import StandingView

# The badges at the lines' ends are kept this far apart, so that a tie hides none.
BADGE_GAP = 11


class Line(NamedTuple):
    standing: StandingView
    mark: str
    """What its badge says. No other line's is the same."""
    points: str
    end: str
    badge: str
    """How far down its badge lies."""


class StacksChart(NamedTuple):
    lines: list[Line]
    """The highest stack first."""
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    start: str
    """How far down the opening stack lies."""
    rows: list[tuple[int, ...]]
    """At the start and after each round, the stacks in the order of the lines."""


def stacks_chart(results: list[ResultView]) -> StacksChart:
    """At least one round must have been played."""
    results = sorted(results, key=lambda result: -result.stacks[-1])
    rounds = len(results[0].stacks) - 1
    every_stack = [stack for result in results for stack in result.stacks]
    ticks = tick_values(min(every_stack), max(every_stack), 10 * DOLLAR)

    def depth_of(stack: float) -> float:
        return 100 * (ticks[-1] - stack) / (ticks[-1] - ticks[0])

    badges = spread_out([depth_of(result.stacks[-1]) for result in results])
    marks = _marks([result.standing for result in results])
    lines = []
    for result, mark, badge in zip(results, marks, badges, strict=True):
        points = [
            f"{100 * number / rounds:.1f},{depth_of(stack):.1f}"
            for number, stack in enumerate(result.stacks)
        ]
        end = depth_of(result.stacks[-1])
        lines.append(Line(result.standing, mark, " ".join(points), f"{end:.1f}", f"{badge:.1f}"))
    return StacksChart(
        lines=lines,
        x_ticks=_round_ticks(rounds),
        y_ticks=[Tick(f"{depth_of(tick):.1f}", short_money(tick)) for tick in ticks],
        start=f"{depth_of(results[0].stacks[0]):.1f}",
        rows=list(zip(*(result.stacks for result in results), strict=True)),
    )


def spread_out(depths: list[float]) -> list[float]:
    """Moves each down clear of the one above, but leaves room for those still to come."""
    spread: list[float] = []
    for index, depth in enumerate(depths):
        highest = spread[-1] + BADGE_GAP if spread else 0
        lowest = 100 - BADGE_GAP * (len(depths) - 1 - index)
        spread.append(min(max(depth, highest), lowest))
    return spread


def _marks(standings: list[StandingView]) -> list[str]:
    """Each player's initial, followed by their seat's number if someone else has it too."""
    initials = [initial(each.label).upper() for each in standings]
    return [
        f"{letter}{each.number}" if initials.count(letter) > 1 else letter
        for letter, each in zip(initials, standings, strict=True)
    ]


def _round_ticks(rounds: int) -> list[Tick]:
    ticks = [Tick("0", "Start"), Tick("100", f"Round {rounds}")]
    if rounds > 1:
        half = rounds // 2
        ticks.insert(1, Tick(f"{100 * half / rounds:.1f}", str(half)))
    return ticks
