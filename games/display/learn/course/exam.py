"""What a finished exam says."""

from dataclasses import replace
from typing import NamedTuple

from django.urls import reverse
from django.utils.http import urlencode

from games.display.hourly import ROUNDS_AN_HOUR, an_hours_worth, at_stake
from games.display.learn.questions import verdict
from games.display.learn.reasons import reason
from games.display.learn.rule_sets import RuleSet
from games.engine.money import DOLLAR
from games.forms.plans import MOST_MISTAKES
from games.models import Exam, Game
from games.selectors.coach.books import book_for
from games.selectors.course.exams import cost_of_a_round, misses_in
from games.selectors.course.progress import Progress
from games.strategy.chart import CELLS
from games.strategy.course.memory import Level
from games.strategy.drills.hands import Question

MISSES_SHOWN = 20
CELLS_NAMED = 6


class Correction(NamedTuple):
    question: Question
    verdict: str
    reason: str


class Report(NamedTuple):
    cost: str
    cost_note: str
    trip_url: str
    corrections: list[Correction]
    unlisted: int
    remaining: int
    first_remaining: list[str]


def report_on(exam: Exam, progress: Progress) -> Report:
    """The stake is the minimum bet of the player's game as it is now."""
    game = replace(progress.game, rules=exam.rules)
    cost = cost_of_a_round(exam)
    misses = misses_in(exam)
    corrections = [
        Correction(
            question, verdict(question, answer, game.limits.min_bet), reason(question, answer)
        )
        for question, answer in misses[:MISSES_SHOWN]
    ]
    remaining = _remaining_cells(progress)
    return Report(
        cost=an_hours_worth(cost, game) if cost else "Nothing",
        cost_note=_cost_note(game, is_own_game=exam.rules == progress.game.rules),
        trip_url=_trip_url(game, cost),
        corrections=corrections,
        unlisted=len(misses) - len(corrections),
        remaining=len(remaining),
        first_remaining=[CELLS[key].name for key in remaining[:CELLS_NAMED]],
    )


def _cost_note(game: Game, *, is_own_game: bool) -> str:
    hour = f"an hour of {ROUNDS_AN_HOUR} rounds{at_stake(game)}"
    note = f"is what your mistakes would cost in {hour}."
    if not is_own_game:
        return f"{note} That is under the rules of the exam, which are no longer yours."
    if not game.limits.has_stakes:
        return note
    edge = book_for(game.rules).edge
    effect = "gains you" if edge > 0 else "costs"
    return f"{note} The game itself {effect} {an_hours_worth(edge, game)}."


def _remaining_cells(progress: Progress) -> list[str]:
    """Those that have been missed, and then those not met. The most important come first."""
    items = progress.syllabus.items
    memories = progress.known.memories
    mastered = {key for key, memory in memories.items() if memory.level is Level.MASTERED}
    remaining = [key for key in items if key not in mastered]
    return sorted(remaining, key=lambda key: (key not in memories, -items[key].weight))


def _trip_url(game: Game, cost: float) -> str:
    figures = {"mistakes": f"{min(100 * cost, MOST_MISTAKES):.2f}", "pace": str(ROUNDS_AN_HOUR)}
    if game.limits.has_stakes:
        figures["bet"] = str(game.limits.min_bet // DOLLAR)
    return f"{reverse('trip', args=[RuleSet.of_game(game).key])}?{urlencode(figures)}"
