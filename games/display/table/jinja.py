"""The Jinja environment, which renders only the felt and the controls.

Each move renders them for everyone at the table, and Django's templates take several times as long.
"""

from collections.abc import MutableMapping
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import json_script
from django.utils.safestring import SafeString, mark_safe
from jinja2 import Environment, Undefined

from games.display.amounts import gain, limits, money, odds, trend
from games.display.cards import cards, total
from games.display.departures import departure_in_words
from games.engine.cards import total as points
from games.engine.money import DOLLAR, format_money
from games.services.table.shortfalls import explain_shortfall

from .chips import stacked
from .places import initial, name_size
from .stakes import between


@lru_cache(maxsize=1024)
def url(route: str, *arguments: str) -> str:
    return reverse(route, args=arguments)


def dollars(cents: int) -> int:
    return cents // DOLLAR


def signed(cents: int) -> str:
    return format_money(cents, signed=True)


class FixedGlobalsEnvironment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a `ChainMap`, which each render and each import would copy key by key."""
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    """Called by Django's Jinja backend, which `settings.TEMPLATES` registers."""
    # The templates rely on a missing value being blank. With DEBUG, Django would print its name.
    options["undefined"] = Undefined
    jinja = FixedGlobalsEnvironment(**options)
    jinja.filters.update(
        departure_in_words=departure_in_words,
        dollars=dollars,
        explain_shortfall=explain_shortfall,
        gain=gain,
        initial=initial,
        json_script=json_script,
        limits=limits,
        money=money,
        name_size=name_size,
        odds=odds,
        points=points,
        signed=signed,
        stacked=stacked,
        trend=trend,
    )
    # Jinja copies its globals for each render, so its own, which go unused, are left out.
    jinja.globals = {
        "between": between,
        "cards": cards,
        "static": static,
        "total": total,
        "url": url,
    }
    return jinja


def render_part(name: str, context: dict[str, Any]) -> SafeString:
    return mark_safe(render_to_string(f"table/screen/{name}.jinja", context, using="jinja2"))
