"""A drill's one address starts a round, and with `?round=` asks and judges its questions."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.display.learn.count_drills.asking import Turn
from games.display.learn.count_drills.lessons import LESSONS
from games.display.learn.count_drills.tray import Tray
from games.forms.count_drills import (
    EASIEST_SPEED,
    SPEEDS,
    AnswerForm,
    FlashForm,
    TrueCountForm,
    parse_whole,
)
from games.models import DrillRun
from games.selectors.course.drill_runs import find_run, latest_run, next_run, progress_in
from games.selectors.my_game import game_of
from games.services.course.drill_runs import record_answer, start_run
from games.views.visitors import player_or_new_guest, viewer

NO_SUCH_ROUND = "That round is not among those kept for you. Start a new one."
ANSWERED_BEFORE = "You had answered this question already, and your first answer stands."


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def drill(request: HttpRequest, kind: str) -> HttpResponse:
    if "round" not in request.GET:
        return _start(request, kind) if request.method == "POST" else _start_page(request, kind)
    run = find_run(viewer(request), kind, parse_whole(request.GET["round"]) or 0)
    if run is None:
        return _start_page(request, kind, NO_SUCH_ROUND, status=404)
    if request.method == "POST":
        return _answer(request, run)
    return _round_page(request, run, parse_whole(request.GET.get("answered", "")))


def _next_run(request: HttpRequest, kind: str) -> DrillRun:
    player = viewer(request)
    decks = game_of(player).rules.decks
    return next_run(player, kind, decks, is_timed="untimed" not in request.GET)


def _start_page(
    request: HttpRequest, kind: str, problem: str = "", status: int = 200
) -> HttpResponse:
    player = viewer(request)
    run = _next_run(request, kind)
    latest = latest_run(player, kind, is_timed=run.is_timed)
    context = {
        "run": run,
        "latest": latest,
        "problem": problem,
        "speeds": SPEEDS,
        "speed": latest.speed if latest else EASIEST_SPEED,
        "tray": Tray(run.decks, discards=run.decks * 26),
        "progress": progress_in(player, run),
    }
    return _page(request, "start", kind, context, status)


def _start(request: HttpRequest, kind: str) -> HttpResponse:
    run = _next_run(request, kind)
    if kind == DrillRun.Drill.FLASH and run.is_timed:
        form = FlashForm(request.POST)
        if not form.is_valid():
            return _start_page(request, kind, str(form.errors["speed"][0]), status=400)
        run.speed = form.cleaned_data["speed"]
        run.in_pairs = form.cleaned_data["in_pairs"]
    start_run(player_or_new_guest(request), run)
    return redirect(f"{request.path}?round={run.pk}")


def _answer(request: HttpRequest, run: DrillRun) -> HttpResponse:
    number = parse_whole(request.POST.get("number", "")) or 0
    form = (TrueCountForm if run.drill == DrillRun.Drill.TRUE else AnswerForm)(request.POST)
    answer = form.cleaned_data["answer"] if form.is_valid() else None
    if answer is not None:
        milliseconds = parse_whole(request.POST.get("milliseconds", ""))
        recorded = record_answer(run, number, answer, milliseconds)
        if recorded is None:
            return _start_page(request, run.drill, NO_SUCH_ROUND, status=404)
        run = recorded
    if 1 <= number <= len(run.answers):
        if run.answers[number - 1] != answer:
            messages.info(request, ANSWERED_BEFORE)
        return redirect(f"{request.path}?round={run.pk}&answered={number}")
    if form.errors and not run.finished_at:
        context = {"run": run, "turn": Turn(run, len(run.answers) + 1), "form": form}
        return _page(request, "round", run.drill, context, status=400)
    return redirect(f"{request.path}?round={run.pk}")


def _round_page(request: HttpRequest, run: DrillRun, answered: int | None) -> HttpResponse:
    """Shows the working of question `answered`, or else where the round has got to."""
    context: dict[str, Any] = {"run": run}
    if run.finished_at:
        current = Turn(run, len(run.answers))
        context["progress"] = progress_in(viewer(request), run)
    else:
        current = Turn(run, len(run.answers) + 1)
    context["turn"] = current
    if answered and answered < current.number:
        context["turn"] = Turn(run, answered)
        context["upcoming"] = current
    return _page(request, "round", run.drill, context)


def _page(
    request: HttpRequest, template: str, kind: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    context |= {"lesson": LESSONS[kind], "lessons": LESSONS.values()}
    return render(request, f"learn/counting/{template}.html", context, status=status)
