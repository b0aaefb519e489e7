from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games.display.learn.course import steps
from games.display.learn.course.exam import report_on
from games.display.learn.course.mastery_chart import mastery_chart
from games.display.learn.questions import choices
from games.display.learn.rule_sets import RuleSet
from games.engine.errors import IllegalAction
from games.forms.exam import AnswerForm, ExamForm
from games.models import Exam, Player
from games.selectors.course.exams import open_exam_of, question_in
from games.selectors.course.progress import read_progress
from games.selectors.my_game import game_of
from games.services.course import exams
from games.services.errors import Stale
from games.strategy.course.exam import HANDS, PASS_MARK
from games.views.table import is_htmx
from games.views.visitors import player_or_new_guest, viewer

from .asking import whole_page_redirect


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def exam(request: HttpRequest) -> HttpResponse:
    """The exam in progress, or else the last result, or else the invitation to start."""
    player = viewer(request)
    notice = _take_answer(request, player) if request.method == "POST" else ""
    open_exam = open_exam_of(player)
    if open_exam and (request.method != "POST" or is_htmx(request)):
        return _hand(request, open_exam, notice)
    if request.method != "POST":
        return _result(request, player)
    if notice:
        messages.warning(request, notice)
    return whole_page_redirect(request, "exam")


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    exams.start(player_or_new_guest(request))
    return redirect("exam")


@require_POST
def give_up(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    form = ExamForm(request.POST)
    if player and form.is_valid():
        exams.give_up(player, form.cleaned_data["exam"])
    return redirect("exam")


def _take_answer(request: HttpRequest, player: Player | None) -> str:
    """Returns why it was refused, if it was."""
    form = AnswerForm(request.POST)
    if player is None:
        return "You are signed out, so that answer was not counted. Sign in to go on."
    if not form.is_valid():
        return "That answer did not name a hand and a play, so it was not counted."
    typed = form.cleaned_data
    try:
        exams.answer(player, typed["exam"], typed["number"], typed["answer"])
    except (Stale, IllegalAction) as refusal:
        return str(refusal)
    return ""


def _hand(request: HttpRequest, exam: Exam, notice: str) -> HttpResponse:
    number = len(exam.answers)
    question = question_in(exam, number)
    mine = RuleSet.of_game(game_of(exam.player))
    context = {
        "title": "The exam",
        "exam": exam,
        "number": number,
        "hands": HANDS,
        "percent": steps.percent_done(number / HANDS),
        "question": question,
        "choices": choices(question, exam.rules),
        "rule_set": mine if mine.rules == exam.rules else RuleSet(exam.rules),
        "is_own_game": mine.rules == exam.rules,
        "notice": notice,
    }
    return render(request, "learn/course/exam_hand.html", context)


def _result(request: HttpRequest, player: Player | None) -> HttpResponse:
    progress = read_progress(player)
    context: dict[str, Any] = {
        "progress": progress,
        "rule_set": RuleSet.of_game(progress.game),
        "hands": HANDS,
        "pass_mark": PASS_MARK,
    }
    exam = progress.last_exam
    if exam is None:
        return render(request, "learn/course/exam_start.html", context)
    context |= {
        "exam": exam,
        "is_same_chart": progress.has_chart_of(exam),
        "report": report_on(exam, progress),
        "chart": mastery_chart(progress),
        "onward": steps.onward(progress),
    }
    return render(request, "learn/course/exam_result.html", context)
