"""Jinja, for the felt and the controls alone: each move renders them for everyone at the table.

Django's own templates, which render every other page, take several times as long.
"""

from functools import lru_cache
from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils.html import json_script
from django.utils.safestring import SafeString, mark_safe
from jinja2 import Environment, FileSystemLoader

from games.templatetags.blackjack import cards, gain, limits, money, odds, total


@lru_cache(maxsize=1024)
def url(route: str, *arguments: str) -> str:
    return reverse(route, args=arguments)


_environment = Environment(
    loader=FileSystemLoader(settings.BASE_DIR / "templates"),
    autoescape=True,
    auto_reload=settings.DEBUG,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.filters.update(
    gain=gain, json_script=json_script, limits=limits, money=money, odds=odds
)
_environment.globals = {"cards": cards, "total": total, "url": url}


def render_part(name: str, context: dict[str, Any]) -> SafeString:
    return mark_safe(_environment.get_template(f"table/screen/{name}.jinja").render(context))
