"""Drills. A question follows from the address, so reloading neither changes nor recounts it."""

import secrets
from random import Random
from typing import Any, NamedTuple

from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Casino
from games.selectors.books import book_for
from games.selectors.mistakes import Mistake, find_mistake, recent_mistakes
from games.strategy.chart import CELLS
from games.templatetags.coaching import LABELS
from games.views.visitors import viewer

from .casinos import chosen_casino
from .counting import count_question
from .questions import Question, from_cell, from_mistake, pick_cell


class Drill(NamedTuple):
    title: str
    about: str
    cards: tuple[str, str]


DRILLS = {
    "hard": Drill("Hard totals", "The hands you are dealt most.", ("TS", "6H")),
    "soft": Drill("Soft totals", "When an ace counts 11.", ("AH", "7C")),
    "pairs": Drill("Pairs", "Split them, or play the total?", ("8D", "8S")),
    "count": Drill("Keeping the count", "Hi-Lo, through a whole deck.", ("5C", "KD")),
    "mistakes": Drill("Your mistakes", "The hands that cost you, again.", ("QH", "2S")),
}
ROW_KINDS = {"hard": "hard", "soft": "soft", "pairs": "pair"}


class Score(NamedTuple):
    asked: int
    right: int
    streak: int

    def after(self, right: bool | None) -> "Score":
        if right is None:
            return self
        return Score(self.asked + 1, self.right + right, self.streak + 1 if right else 0)


@require_safe
@never_cache
def drill(request: HttpRequest, kind: str) -> HttpResponse:
    if kind == "count":
        return _count(request)
    if kind == "mistakes":
        return _mistakes(request)
    if kind == "cell" or kind in ROW_KINDS:
        return _chart(request, kind)
    raise Http404


@require_safe
@never_cache
def try_again(request: HttpRequest, mistake_id: int) -> HttpResponse:
    return _replay(request, _own_mistake(request, mistake_id), title="Try again", once=True)


def _chart(request: HttpRequest, kind: str) -> HttpResponse:
    casino, seed = chosen_casino(request), _seed(request)
    chance, key = Random(f"{seed}:{_score(request).asked}"), request.GET.get("cell")
    single = key is not None or kind == "cell"
    if single and key not in CELLS:
        raise Http404
    cell = CELLS[key] if key else pick_cell(ROW_KINDS[kind], chance)
    context = {
        "title": cell.name if single else DRILLS[kind].title,
        "kind": None if single else kind,
        "casino": casino,
        "casinos": Casino.objects.all(),
        "cell": cell,
        "kept": {"casino": casino.slug, "seed": seed} | ({"cell": key} if single else {}),
    }
    if cell.key not in book_for(casino.house_rules).values:
        return _page(request, "no_pairs", context)
    return _ask(request, from_cell(casino, cell, chance), context)


def _mistakes(request: HttpRequest) -> HttpResponse:
    context = {"title": DRILLS["mistakes"].title, "kind": "mistakes"}
    # An answer names its mistake, because a hand played meanwhile can change the list.
    if "mistake" in request.GET:
        return _replay(request, _own_mistake(request, _number(request, "mistake")), **context)
    player = viewer(request)
    if mistakes := recent_mistakes(player) if player else []:
        return _replay(request, mistakes[_score(request).asked % len(mistakes)], **context)
    return _page(request, "no_mistakes", context)


def _own_mistake(request: HttpRequest, mistake_id: int) -> Mistake:
    if (player := viewer(request)) is None:
        raise Http404
    try:
        return find_mistake(player, mistake_id)
    except ObjectDoesNotExist:
        raise Http404 from None


def _replay(request: HttpRequest, mistake: Mistake, **context: Any) -> HttpResponse:
    chosen = LABELS[mistake.chosen].lower()
    context |= {"mistake": mistake, "rules": mistake.position.rules, "chosen_then": chosen}
    return _ask(request, from_mistake(mistake), context)


def _ask(request: HttpRequest, question: Question, context: dict[str, Any]) -> HttpResponse:
    answer = next((each for each in question.values if each == request.GET.get("answer")), None)
    if answer:
        context |= {"right": question.accepts(answer), "verdict": question.verdict(answer)}
    return _page(request, "hand_drill", context | {"question": question, "answer": answer})


def _count(request: HttpRequest) -> HttpResponse:
    seed = _seed(request)
    question = count_question(seed, _score(request).asked)
    context: dict[str, Any] = {
        "title": DRILLS["count"].title,
        "kind": "count",
        "question": question,
        "kept": {"seed": seed},
    }
    for number in question.choices:
        if str(number) == request.GET.get("answer"):
            right = number == question.count
            context |= {"answer": number, "right": right, "verdict": question.verdict}
    return _page(request, "count_drill", context)


def _page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    score = _score(request).after(context.get("right"))
    state = context.get("kept", {}) | score._asdict()
    context |= {"score": score, "state": state, "drills": DRILLS}
    return render(request, f"learn/{template}.html", context)


def _score(request: HttpRequest) -> Score:
    asked, right, streak = (_number(request, name) for name in Score._fields)
    return Score(asked, min(right, asked), min(streak, right, asked))


def _seed(request: HttpRequest) -> int:
    return _number(request, "seed") or 1 + secrets.randbelow(10**9)


def _number(request: HttpRequest, name: str) -> int:
    text = request.GET.get(name, "")
    return int(text) if text.isdecimal() and len(text) <= 18 else 0
