"""The row of Hit, Stay and the rest. Most players are waiting their turn, so few rows differ."""

from functools import lru_cache
from typing import NamedTuple

from django.conf import settings
from django.utils.safestring import SafeString

from games.engine.rules import Rules
from games.selectors.public_table import YouView

from .coach import Remarks
from .jinja import render_part


class Button(NamedTuple):
    action: str
    label: str
    key: str
    why_not: str | None
    value: str | None
    is_best: bool


def render_buttons(rules: Rules, you: YouView, coach: Remarks) -> SafeString:
    why_not, values = you.unavailable, coach.values
    return _render(
        *[
            Button(
                action, label, key, why_not.get(action), values.get(action), action == coach.best
            )
            for action, label, key in _actions(rules)
        ]
    )


@lru_cache(maxsize=0 if settings.DEBUG else 128)
def _render(*buttons: Button) -> SafeString:
    return render_part("buttons", {"buttons": buttons})


def _actions(rules: Rules) -> list[tuple[str, str, str]]:
    """An action that these rules never allow has no button."""
    return [
        ("hit", "Hit", "H"),
        ("stand", "Stay", "S"),
        *([("double", "Double", "D")] if rules.double_on != "none" else []),
        *([("split", "Split", "P")] if rules.max_hands > 1 else []),
        *([("surrender", "Surrender", "R")] if rules.surrender else []),
    ]
