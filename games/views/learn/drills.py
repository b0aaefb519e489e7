"""Free drills, of any chart or of past mistakes. They are outside the course, and store nothing.

The address holds the seed and the score, so a reload changes neither.
"""

import secrets
from random import Random
from typing import Any, NamedTuple

from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.display.coaching import LABELS
from games.display.learn import questions
from games.display.learn.bars import example_stake
from games.display.learn.course.steps import LESSONS
from games.display.learn.menus import Menu, rules_menu
from games.display.learn.rule_sets import RuleSet
from games.selectors.coach.books import book_for
from games.selectors.coach.mistakes import Mistake, find_mistake, recent_mistakes
from games.selectors.matches.origin import origin_of
from games.strategy.chart import CELLS
from games.strategy.course.syllabus import ROW_KINDS
from games.strategy.drills.hands import Question, deal_for_cell, pick_cell, question_on
from games.views.visitors import viewer

from .choosing import chosen_rule_set, explains_bad_address

DRILLS = {kind: LESSONS[kind].title for kind in ROW_KINDS} | {"mistakes": "Your mistakes"}


class Score(NamedTuple):
    asked: int
    right: int
    streak: int

    def after(self, right: bool | None) -> "Score":
        """`right` is None until the question has been answered."""
        if right is None:
            return self
        return Score(self.asked + 1, self.right + right, self.streak + 1 if right else 0)


@require_safe
@never_cache
@explains_bad_address
def drill(request: HttpRequest, kind: str) -> HttpResponse:
    if kind == "count":
        return redirect("counting")
    if kind == "mistakes":
        return _mistakes_drill(request)
    if kind == "cell" or kind in ROW_KINDS:
        return _chart_drill(request, kind)
    raise Http404


@require_safe
@never_cache
def try_again(request: HttpRequest, mistake_id: int) -> HttpResponse:
    mistake = _own_mistake(request, mistake_id)
    origin = origin_of(mistake.round.shoe, viewer(request))
    return _replay(request, mistake, title="Try again", is_one_question=True, origin=origin)


def _chart_drill(request: HttpRequest, kind: str) -> HttpResponse:
    rule_set = chosen_rule_set(request)
    seed = _seed(request)
    chance = Random(f"{seed}:{_score(request).asked}")
    key = request.GET.get("cell")
    is_one_cell = key is not None or kind == "cell"
    if is_one_cell and key not in CELLS:
        raise Http404
    cell = CELLS[key] if key else pick_cell(ROW_KINDS[kind], chance)
    address_state = {**rule_set.query, "seed": seed}
    if is_one_cell:
        address_state["cell"] = key
    context = {
        "title": cell.name if is_one_cell else DRILLS[kind],
        "kind": None if is_one_cell else kind,
        "rule_set": rule_set,
        "rules": rule_set.rules,
        "menu": _menu(request, rule_set, key),
        "cell": cell,
        "address_state": address_state,
    }
    book = book_for(rule_set.rules)
    if cell.key not in book.values:
        return _page(request, "no_pairs", context)
    question = question_on(rule_set.rules, book, deal_for_cell(cell, chance), cell)
    return _ask(request, question, example_stake(rule_set), context)


def _menu(request: HttpRequest, rule_set: RuleSet, cell_key: str | None) -> Menu:
    """Other rules start the drill afresh, on the same cell if it is a drill of one."""
    if cell_key is None:
        return rules_menu(rule_set, lambda other: f"?{other.query_string}", request.path)
    same_cell = f"?cell={cell_key}"
    return rules_menu(rule_set, lambda other: f"{same_cell}&{other.query_string}", same_cell)


def _mistakes_drill(request: HttpRequest) -> HttpResponse:
    context = {"title": DRILLS["mistakes"], "kind": "mistakes"}
    # An answer names its mistake, because a hand played meanwhile can change the list.
    if "mistake" in request.GET:
        return _replay(request, _own_mistake(request, _number(request, "mistake")), **context)
    player = viewer(request)
    mistakes = recent_mistakes(player) if player else []
    if not mistakes:
        return _page(request, "no_mistakes", context)
    mistake = mistakes[_score(request).asked % len(mistakes)]
    return _replay(request, mistake, **context)


def _own_mistake(request: HttpRequest, mistake_id: int) -> Mistake:
    player = viewer(request)
    if player is None:
        raise Http404
    try:
        return find_mistake(player, mistake_id)
    except ObjectDoesNotExist:
        raise Http404 from None


def _replay(request: HttpRequest, mistake: Mistake, **context: Any) -> HttpResponse:
    chosen = LABELS[mistake.chosen].lower()
    context |= {"mistake": mistake, "rules": mistake.position.rules, "chosen_then": chosen}
    grade = mistake.grade
    question = Question(mistake.cards, mistake.up, mistake.position, grade.values, grade.book)
    return _ask(request, question, mistake.stake, context)


def _ask(
    request: HttpRequest, question: Question, stake: int, context: dict[str, Any]
) -> HttpResponse:
    answer = next((each for each in question.values if each == request.GET.get("answer")), None)
    choices = questions.choices(question, context["rules"])
    context |= {"question": question, "choices": choices, "answer": answer}
    if answer:
        context |= questions.feedback(question, answer, stake)
        context["right"] = question.accepts(answer)
    return _page(request, "hand_drill", context)


def _page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    score = _score(request).after(context.get("right"))
    state = context.get("address_state", {}) | score._asdict()
    context |= {"score": score, "state": state, "drills": DRILLS}
    return render(request, f"learn/drills/{template}.html", context)


def _score(request: HttpRequest) -> Score:
    asked, right, streak = (_number(request, name) for name in Score._fields)
    return Score(asked, min(right, asked), min(streak, right, asked))


def _seed(request: HttpRequest) -> int:
    return _number(request, "seed") or 1 + secrets.randbelow(10**9)


def _number(request: HttpRequest, name: str) -> int:
    text = request.GET.get(name, "")
    return int(text) if text.isdecimal() and len(text) <= 18 else 0
