"""How far a player has come with their own game."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.utils import timezone

from games.models import Course, Exam, Game, Player
from games.selectors.my_game import game_of
from games.strategy.course import order
from games.strategy.course.memory import Level
from games.strategy.course.order import Memories
from games.strategy.course.syllabus import Items, Syllabus

from .syllabuses import plays_for, syllabus_for


class Known(NamedTuple):
    memories: Memories
    reviews: dict[str, int]
    """How often each key has been answered, under any game."""

    @property
    def mastered(self) -> int:
        return sum(memory.level is Level.MASTERED for memory in self.memories.values())


@dataclass(frozen=True)
class Progress:
    game: Game
    syllabus: Syllabus
    course: Course
    known: Known
    last_exam: Exam | None
    open_exam: Exam | None
    now: datetime

    @property
    def cells(self) -> int:
        return len(self.syllabus.items)

    @cached_property
    def due(self) -> list[str]:
        return order.due_keys(self.syllabus.items, self.known.memories, self.now)

    @cached_property
    def lessons(self) -> dict[str, float]:
        """How much of each is done, from 0 to 1."""
        return {
            lesson: order.share_done(lesson, items, self.known.memories)
            for lesson, items in self.syllabus.lessons.items()
        }

    @property
    def next_lesson(self) -> str | None:
        return next((lesson for lesson, done in self.lessons.items() if done < 1), None)

    @property
    def has_begun(self) -> bool:
        has_sat = self.last_exam is not None or self.open_exam is not None
        return self.course.played_first_hand or self.course.answers > 0 or has_sat

    @property
    def is_ready(self) -> bool:
        """Whether the last exam was passed, under this game's chart."""
        exam = self.last_exam
        return exam is not None and exam.is_passed and self.has_chart_of(exam)

    def has_chart_of(self, exam: Exam) -> bool:
        return plays_for(exam.rules) == plays_for(self.game.rules)


def read_progress(player: Player | None) -> Progress:
    game = game_of(player)
    syllabus = syllabus_for(game.rules)
    exams = list(player.exams.all()) if player else []
    return Progress(
        game=game,
        syllabus=syllabus,
        course=course_of(player),
        known=read_known(player, syllabus.items),
        last_exam=next((exam for exam in exams if exam.finished_at), None),
        open_exam=next((exam for exam in exams if not exam.finished_at), None),
        now=timezone.now(),
    )


def progress_if_any(player: Player | None) -> Progress | None:
    """None for someone with nothing stored, who then need not wait for a book."""
    if player is None:
        return None
    has_any = Course.objects.filter(player=player).exists() or player.masteries.exists()
    return read_progress(player) if has_any else None


def course_of(player: Player | None) -> Course:
    """An unsaved one until they begin. After a break, the sitting's score starts again."""
    course = Course.objects.filter(player=player).first() if player else None
    course = course or Course()
    course.end_sitting_after_a_break(timezone.now())
    return course


def read_known(player: Player | None, items: Items) -> Known:
    memories = {}
    reviews = {}
    for mastery in player.masteries.order_by("key") if player else ():
        reviews[mastery.key] = mastery.reviews
        item = items.get(mastery.key)
        memory = mastery.memory_of(item.play) if item else None
        if memory:
            memories[mastery.key] = memory
    return Known(memories, reviews)
