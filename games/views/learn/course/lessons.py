"""A lesson's page, and its hands."""

from random import Random
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.display.learn import questions
from games.display.learn.bars import example_stake
from games.display.learn.course import steps
from games.display.learn.course.steps import LESSONS, REVIEW
from games.display.learn.guide import order_of_thought, thumbs_for
from games.display.learn.rule_sets import RuleSet
from games.engine.cards import Cards
from games.engine.moves import Action
from games.selectors.coach.books import book_for
from games.selectors.course.progress import Known, Progress
from games.selectors.course.syllabuses import syllabus_for
from games.strategy.chart import CELLS
from games.strategy.course import order
from games.strategy.course.memory import Level
from games.strategy.course.syllabus import MIX, ROW_KINDS, Items
from games.strategy.drills.hands import Question, deal_for_cell, question_on
from games.views.learn.choosing import my_rule_set

from .asking import Asked, Subject, take_turn, whole_page_redirect


@require_safe
@never_cache
def lesson(request: HttpRequest, lesson: str) -> HttpResponse:
    if lesson not in LESSONS:
        raise Http404
    rule_set = my_rule_set(request)
    if lesson not in syllabus_for(rule_set.rules).lessons:
        return _not_in_this_game(request, lesson)
    thumbs = thumbs_for(book_for(rule_set.rules))
    context = {
        "key": lesson,
        "lesson": LESSONS[lesson],
        "rule_set": rule_set,
        "thumbs": [each for each in thumbs if each[0].lesson == ROW_KINDS.get(lesson, lesson)],
        "order_of_thought": order_of_thought(rule_set.rules) if lesson == MIX else "",
    }
    return render(request, "learn/course/lesson.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def hands(request: HttpRequest, lesson: str) -> HttpResponse:
    if lesson not in (*LESSONS, REVIEW):
        raise Http404
    rule_set = my_rule_set(request)
    if lesson not in (*syllabus_for(rule_set.rules).lessons, REVIEW):
        return _not_in_this_game(request, lesson)
    return take_turn(request, Cells(rule_set, lesson), rule_set)


def _not_in_this_game(request: HttpRequest, lesson: str) -> HttpResponse:
    messages.info(request, f"Your game has no use for the lesson “{LESSONS[lesson].title}”.")
    return whole_page_redirect(request, "learn")


class Cells(Subject):
    template = "learn/course/hands.html"

    def __init__(self, rule_set: RuleSet, lesson: str) -> None:
        self.rule_set = rule_set
        self.lesson = lesson

    @property
    def items(self) -> Items:
        return syllabus_for(self.rule_set.rules).items

    def known(self, request: HttpRequest, progress: Progress) -> Known:
        return progress.known

    def next_key(self, progress: Progress, known: Known, random: Random) -> str | None:
        if self.lesson == REVIEW:
            items: Items = {key: self.items[key] for key in progress.due}
        else:
            items = progress.syllabus.lessons[self.lesson]
        return order.draw_key(items, known.memories, progress.now, random) if items else None

    def deal(self, key: str, known: Known, random: Random) -> tuple[Cards, int]:
        """Three cards cannot double or surrender, so they wait until the cell is known with two."""
        memory = known.memories.get(key)
        is_mastered = memory is not None and memory.level is Level.MASTERED
        return deal_for_cell(CELLS[key], random, may_be_longer=is_mastered), 0

    def question(self, asked: Asked) -> Question:
        rules = self.rule_set.rules
        return question_on(rules, book_for(rules), asked.dealt, CELLS[asked.key])

    def feedback(self, question: Question, answer: Action) -> dict[str, Any]:
        return questions.feedback(question, answer, example_stake(self.rule_set))

    def heading(self, progress: Progress, known: Known) -> dict[str, Any]:
        if self.lesson == REVIEW:
            return {"title": "Review", "due": len(progress.due), "next": steps.next_step(progress)}
        percent = steps.percent_done(progress.lessons[self.lesson])
        is_over = percent == 100
        return {
            "title": LESSONS[self.lesson].title,
            "lesson": self.lesson,
            "percent": percent,
            "next": steps.next_step(progress) if is_over else None,
        }
