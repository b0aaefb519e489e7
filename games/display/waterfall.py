"""The review's chart, which leads from the house edge to the result."""

from collections.abc import Mapping
from itertools import accumulate
from typing import Any, NamedTuple

from games.selectors.coach.review import Review

# Even a part of $0 gets a bar that can be seen.
NARROWEST_PERCENT = 0.4


class Step(NamedTuple):
    name: str
    amount: int
    left: str
    width: str


def waterfall(review: Review) -> dict[str, Any]:
    return waterfall_of(
        {"House edge": review.edge, "Decisions": review.decisions, "Luck": review.luck}
    )


def waterfall_of(parts: Mapping[str, int]) -> dict[str, Any]:
    """Each part starts where the one before it ended, and the result starts from zero."""
    sums = [0, *accumulate(parts.values())]
    low = min(sums)
    scale = 100 / max(max(sums) - low, 1)

    def step(name: str, start: int, end: int) -> Step:
        left = (min(start, end) - low) * scale
        width = max(abs(end - start) * scale, NARROWEST_PERCENT)
        return Step(name, end - start, f"{left:.1f}%", f"{width:.1f}%")

    steps = [step(name, sums[place], sums[place + 1]) for place, name in enumerate(parts)]
    steps.append(step("Result", 0, sums[-1]))
    return {"steps": steps, "zero": f"{-low * scale:.1f}%"}
