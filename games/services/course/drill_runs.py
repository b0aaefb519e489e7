"""Starts rounds of the counting drills, and judges their answers."""

import secrets
from datetime import timedelta

from django.utils import timezone

from games.models import DrillRun, Player
from games.selectors.course.drill_runs import find_run, progress_in
from games.services import limits
from games.services.transactions import writing
from games.strategy.drills.count_questions import CardsQuestion

from .enrolment import lock_course

RUNS_KEPT = 30
UNFINISHED_KEPT = 8
# Nobody counts a deck in five seconds, or reads a question and answers it in a fifth of one.
LEAST_MS_FOR_A_CARD = 100
LEAST_MS_FOR_AN_ANSWER = 200
LONGEST_RUN = timedelta(hours=1)
# A browser's timers may run a little early, and its clock is not the server's.
TIMER_ALLOWANCE = 0.9
CLOCK_ALLOWANCE = timedelta(seconds=1)


def choose_system(player: Player, key: str) -> None:
    player.count_system = key
    with writing():
        player.save(update_fields=["count_system"])


def start_run(player: Player, run: DrillRun) -> None:
    """Deals and saves `run`, which comes with its drill and settings."""
    limits.spend("answers", player.pk)
    run.player = player
    run.seed = secrets.randbits(63)
    run.milliseconds = 0 if run.is_timed else None
    run.started_at = timezone.now()
    with writing():
        lock_course(player)
        run.save()
        unfinished = player.drill_runs.filter(finished_at=None).order_by("-pk")
        _delete(list(unfinished)[UNFINISHED_KEPT:])


def record_answer(
    run: DrillRun, number: int, answer: float, milliseconds: int | None
) -> DrillRun | None:
    """Only the first answer to question `number`, from 1, counts. Returns the run as it now is."""
    player = run.player
    limits.spend("answers", player.pk)
    with writing():
        # Two sendings of one answer would otherwise both find its question open.
        lock_course(player)
        locked = find_run(player, run.drill, run.pk)
        if locked and not locked.finished_at and number == len(locked.answers) + 1:
            _add_answer(locked, answer, milliseconds)
    return locked


def _add_answer(run: DrillRun, answer: float, milliseconds: int | None) -> None:
    question = run.questions[len(run.answers)]
    run.milliseconds = _time_after(run, milliseconds)
    run.right += question.accepts(answer)
    run.answers.append(answer)
    if len(run.answers) == len(run.questions):
        run.finished_at = timezone.now()
    run.save()
    if run.finished_at:
        progress = progress_in(run.player, run)
        best = progress.best
        _delete([old for old in progress.runs[:-RUNS_KEPT] if old != best])


def _time_after(run: DrillRun, milliseconds: int | None) -> int | None:
    """The run's time with its open question's added, or None if that cannot be true."""
    if run.milliseconds is None or milliseconds is None or milliseconds < _least_time(run):
        return None
    total = run.milliseconds + milliseconds
    elapsed = timezone.now() - run.started_at + CLOCK_ALLOWANCE
    is_possible = timedelta(milliseconds=total) <= min(elapsed, LONGEST_RUN)
    return total if is_possible else None


def _least_time(run: DrillRun) -> float:
    question = run.questions[len(run.answers)]
    if not isinstance(question, CardsQuestion):
        return LEAST_MS_FOR_AN_ANSWER
    if run.speed:
        return TIMER_ALLOWANCE * len(question.cards) * 60_000 / run.speed
    return len(question.cards) * LEAST_MS_FOR_A_CARD


def _delete(runs: list[DrillRun]) -> None:
    if runs:
        DrillRun.objects.filter(pk__in=[run.pk for run in runs]).delete()
