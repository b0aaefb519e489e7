"""An exam's questions, and what a finished one shows."""

from typing import NamedTuple

from games.engine.moves import Action
from games.models import Exam, Player
from games.selectors.coach.books import book_for
from games.strategy.drills.hands import Question, question_on

from .syllabuses import syllabus_for


class Miss(NamedTuple):
    question: Question
    answer: Action


def open_exam_of(player: Player | None) -> Exam | None:
    return player.exams.filter(finished_at=None).first() if player else None


def question_in(exam: Exam, number: int) -> Question:
    return question_on(exam.rules, book_for(exam.rules), exam.dealt(number))


def misses_in(exam: Exam) -> list[Miss]:
    """The costliest first. The same wrong play in the same cell is listed once."""
    wrong = [(cost, number) for number, (_, cost) in enumerate(exam.answers) if cost]
    misses: dict[tuple[str, Action], Miss] = {}
    for _, number in sorted(wrong, reverse=True):
        action, _ = exam.answers[number]
        miss = Miss(question_in(exam, number), Action(action))
        misses.setdefault((miss.question.cell.key, miss.answer), miss)
    return list(misses.values())


def cost_of_a_round(exam: Exam) -> float:
    """What such mistakes would cost, in bets."""
    cost_of_a_decision: float = sum(cost for _, cost in exam.answers) / len(exam.answers)
    return cost_of_a_decision * syllabus_for(exam.rules).decisions_a_round
