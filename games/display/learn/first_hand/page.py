"""What the page of the guided first hand shows at one step."""

from collections.abc import Sequence
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from games.display.learn.rule_address import spell_rules
from games.display.table.buttons import Button, buttons_for
from games.display.table.screen import is_classic, render_felt
from games.engine.moves import Action
from games.models import Game
from games.selectors.public.table import TableView

from .signals import SIGNALS
from .step import Step
from .table import table_after
from .tour import bet_in, compare_payouts

INSURANCE_BUTTONS = [Button("insure", "Insure", "I"), Button("decline", "Decline", "N")]


def page_context(game: Game, steps: Sequence[Step], index: int) -> dict[str, Any]:
    step = steps[index]
    number = index + 1
    table = table_after(game, steps[:number])
    return {
        "game": game,
        "game_key": f"{game.casino.slug} {spell_rules(game.rules)} {bet_in(game)}",
        "classic": is_classic(table),
        "felt": render_felt(table),
        "step": step,
        "number": number,
        "count": len(steps),
        "next_step": steps[number] if number < len(steps) else None,
        "buttons": _render_buttons(table, step) if step.play else "",
        "signal": SIGNALS[step.play] if step.play else None,
        "payouts": compare_payouts(game),
    }


def _render_buttons(table: TableView, step: Step) -> SafeString:
    buttons = INSURANCE_BUTTONS if step.play is Action.DECLINE else buttons_for(table.rules)
    context = {"buttons": buttons, "you": table.you}
    return mark_safe(render_to_string("learn/first_hand/buttons.jinja", context, using="jinja2"))
