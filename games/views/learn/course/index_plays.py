from random import Random
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.display.learn.course import index_plays as words
from games.display.learn.course.steps import percent_done
from games.display.learn.rule_sets import RuleSet
from games.engine.cards import Cards
from games.engine.moves import Action
from games.selectors.coach.books import book_for
from games.selectors.coach.indices import indices_for
from games.selectors.course.progress import Known, Progress, read_known
from games.strategy.counting import HI_LO, System
from games.strategy.course import order
from games.strategy.course.syllabus import Items, index_items, index_key
from games.strategy.drills.index_plays import IndexQuestion, deal_for_index, index_question
from games.strategy.indices import Playbook
from games.views.learn.choosing import my_rule_set
from games.views.visitors import viewer

from .asking import Asked, Subject, take_turn


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def index_plays(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    rule_set = my_rule_set(request)
    return take_turn(request, Indices(rule_set, player.system if player else HI_LO), rule_set)


class Indices(Subject):
    template = "learn/course/index_plays.html"

    def __init__(self, rule_set: RuleSet, system: System) -> None:
        self.system = system
        self.plays = indices_for(rule_set.rules, system)
        self.playbook = Playbook(book_for(rule_set.rules), self.plays)
        self.by_key = {index_key(system, play): play for play in self.plays}
        self._items = index_items(system, self.plays)

    @property
    def items(self) -> Items:
        return self._items

    def known(self, request: HttpRequest, progress: Progress) -> Known:
        return read_known(viewer(request), self.items)

    def next_key(self, progress: Progress, known: Known, random: Random) -> str:
        return order.most_valuable_key(self.items, known.memories, progress.now)

    def deal(self, key: str, known: Known, random: Random) -> tuple[Cards, int]:
        return deal_for_index(self.by_key[key], random)

    def question(self, asked: Asked) -> IndexQuestion:
        return index_question(self.playbook, self.by_key[asked.key], asked.dealt, asked.true_count)

    def feedback(self, question: IndexQuestion, answer: Action) -> dict[str, Any]:
        if question.accepts(answer):
            return {"verdict": words.rule(question)}
        return {"verdict": words.verdict(question), "reason": words.rule(question)}

    def heading(self, progress: Progress, known: Known) -> dict[str, Any]:
        gains = {key: item.weight for key, item in self.items.items()}
        return {
            "title": "Index plays",
            "system": self.system,
            "percent": percent_done(order.share_known(gains, known.memories)),
            "due": len(order.due_keys(self.items, known.memories, progress.now)),
            "met": words.those_met(self.system, self.plays, known.memories),
            "mastered": known.mastered,
            "plays": len(self.plays),
        }
