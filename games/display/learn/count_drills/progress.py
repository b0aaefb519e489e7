"""A personal best in words, and a chart of progress whose coordinates are percentages."""

from typing import NamedTuple

from games.display.axes import Tick, tick_values
from games.models import DrillRun

from .asking import decks_phrase


class Dot(NamedTuple):
    x: str
    y: str
    run: DrillRun


class ProgressChart(NamedTuple):
    measure: str
    dots: list[Dot]
    x_ticks: list[Tick]
    y_ticks: list[Tick]


def series_name(run: DrillRun) -> str:
    name = decks_phrase(run.decks) if run.drill == DrillRun.Drill.DECKS else run.system.name
    return name if run.is_timed else f"{name}, untimed"


def run_result(run: DrillRun) -> str:
    """Such as `9 of 10 in 31.4 s`."""
    score = f"{run.right} of {len(run.answers)}"
    if run.drill == DrillRun.Drill.COUNTDOWN:
        score = "Right" if run.right else "Miscounted"
    if run.milliseconds is None:
        return score
    if run.speed:
        manner = ", in pairs" if run.in_pairs else ""
        return f"{score} at {run.speed} cards a minute{manner}"
    return f"{score} in {run.milliseconds / 1000:.1f} s"


def progress_chart(runs: list[DrillRun]) -> ProgressChart | None:
    """A line needs two runs."""
    runs = [run for run in runs if not run.lost_its_time]
    if len(runs) < 2:
        return None
    measure, _ = _measured(runs[0])
    values = [_measured(run)[1] for run in runs]
    is_score = measure == "Right answers"
    top = len(runs[0].answers) if is_score else max(values)
    ticks = tick_values(0, top, 1)

    def depth_of(value: float) -> str:
        return f"{100 * (1 - value / ticks[-1]):.1f}"

    dots = [
        Dot(f"{100 * index / (len(runs) - 1):.1f}", depth_of(values[index]), run)
        for index, run in enumerate(runs)
    ]
    x_ticks = [Tick("0", "Earlier"), Tick("100", "Latest")]
    y_ticks = [Tick(depth_of(tick), f"{tick:g}") for tick in ticks]
    return ProgressChart(measure, dots, x_ticks, y_ticks)


def _measured(run: DrillRun) -> tuple[str, float]:
    """What the run's drill sets out to improve, and the run's figure for it."""
    if run.milliseconds is None or run.drill == DrillRun.Drill.DECKS:
        return "Right answers", run.right
    if run.speed:
        return "Cards a minute", run.speed
    return "Seconds", run.milliseconds / 1000
