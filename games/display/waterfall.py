"""The review's chart, which leads from the house edge to the result."""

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
    """Each part starts where the one before it ended, and the result starts from zero."""
    expected = review.edge + review.decisions
    low = min(0, review.edge, expected, review.result)
    high = max(0, review.edge, expected, review.result)
    scale = 100 / max(high - low, 1)

    def step(name: str, start: int, end: int) -> Step:
        left = (min(start, end) - low) * scale
        width = max(abs(end - start) * scale, NARROWEST_PERCENT)
        return Step(name, end - start, f"{left:.1f}%", f"{width:.1f}%")

    steps = [
        step("House edge", 0, review.edge),
        step("Decisions", review.edge, expected),
        step("Luck", expected, review.result),
        step("Result", 0, review.result),
    ]
    return {"steps": steps, "zero": f"{-low * scale:.1f}%"}
