"""The links that show the same Learn page under other rules."""

from collections.abc import Callable
from typing import NamedTuple

from django.urls import reverse

from games.models import Casino

from .rule_sets import RuleSet


class Link(NamedTuple):
    name: str
    url: str
    is_current: bool


class Menu(NamedTuple):
    casinos: list[Link]
    my_game_url: str
    own_rules_url: str


def rules_menu(
    current: RuleSet, url_for: Callable[[RuleSet], str], my_game_url: str, form_query: str = ""
) -> Menu:
    """`form_query` tells the form for one's own rules where to go afterwards."""
    casinos = Casino.objects.order_by("-is_real_world", "pk")
    links = [
        Link(casino.name, url_for(RuleSet.of_casino(casino)), casino == current.casino)
        for casino in casinos
    ]
    query = "&".join(filter(None, [current.query_string, form_query]))
    return Menu(links, my_game_url, f"{reverse('own_rules')}?{query}")
