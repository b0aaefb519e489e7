"""Chooses the rules that a Learn page teaches."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.display.learn.rule_address import SEPARATOR, WORDS, read_rules
from games.display.learn.rule_sets import RuleSet
from games.engine.errors import Invalid, quoted
from games.models import Casino
from games.selectors.my_game import game_of
from games.strategy.counting import System, parse_system
from games.views.visitors import viewer


class BadAddress(Exception):
    def __init__(self, message: str, status: int, about: str = "rules") -> None:
        super().__init__(message)
        self.status = status
        self.about = about


def explains_bad_address(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def explaining(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except BadAddress as error:
            context = {"problem": str(error), "about": error.about, "words": WORDS}
            return render(request, "learn/bad_address.html", context, status=error.status)

    return explaining


def rule_set_at(key: str) -> RuleSet:
    """`key` is a casino's slug, or the words of some rules."""
    casino = Casino.objects.filter(slug=key).first()
    if casino:
        return RuleSet.of_casino(casino)
    try:
        return RuleSet(read_rules(key))
    except Invalid as error:
        if SEPARATOR in key:
            raise BadAddress(str(error), 400) from None
        raise BadAddress(f"No casino or rule here is called {quoted(key)}.", 404) from None


def my_rule_set(request: HttpRequest) -> RuleSet:
    return RuleSet.of_game(game_of(viewer(request)))


def named_rule_set(request: HttpRequest) -> RuleSet | None:
    key = request.GET.get("casino") or request.GET.get("rules")
    return rule_set_at(key) if key else None


def chosen_rule_set(request: HttpRequest) -> RuleSet:
    """The rules named in the address, or else those of the visitor's own game."""
    return named_rule_set(request) or my_rule_set(request)


def chosen_system(request: HttpRequest) -> System | None:
    typed = request.GET.get("count")
    try:
        return parse_system(typed) if typed else None
    except Invalid as error:
        raise BadAddress(str(error), 400, about="system") from None
