"""The grades of the latest shoes, and their chart."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.display.axes import Tick
from games.models import PracticeShoe
from games.models.practice import PARTS, Score

NAMES = {"count": "The count", "bets": "Bets", "plays": "Index plays"}


class Grade(NamedTuple):
    part: str
    name: str
    score: Score


class Line(NamedTuple):
    part: str
    name: str
    dots: list[tuple[str, str]]

    @property
    def points(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.dots)


class ProgressChart(NamedTuple):
    lines: list[Line]
    x_ticks: list[Tick]
    y_ticks: list[Tick]


def grades(scores: Mapping[str, Score]) -> list[Grade]:
    return [Grade(part, NAMES[part], scores[part]) for part in PARTS]


def progress_chart(shoes: Sequence[PracticeShoe]) -> ProgressChart | None:
    """The share that was right in each shoe. It takes two shoes to draw a line."""
    if len(shoes) < 2:
        return None
    across = [f"{100 * place / (len(shoes) - 1):.4g}" for place in range(len(shoes))]
    lines = []
    for part in PARTS:
        scores = zip(across, (shoe.scores[part] for shoe in shoes), strict=True)
        dots = [(x, f"{100 - 100 * score.share:.1f}") for x, score in scores if score.asked]
        lines.append(Line(part, NAMES[part], dots))
    x_ticks = [Tick("0", "Earlier"), Tick("100", "Latest")]
    y_ticks = [Tick(str(100 - share), f"{share}%") for share in (0, 50, 100)]
    return ProgressChart(lines, x_ticks, y_ticks)
