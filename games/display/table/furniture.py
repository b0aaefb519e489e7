"""The fixed things on a casino table: the printed rules, the shoe and the discard tray."""

from functools import lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.engine.rules import Rules
from games.forms.idle_rules import rules_in_effect
from games.selectors.public.table import TableView

from .jinja import render_part

# A full shoe's length in the drawings of the shoe and the tray.
FULL = 72


class Levels(NamedTuple):
    shoe: int
    cut_card: int | None
    """How far it is from the front of the shoe, until it has come out."""
    tray: int


@lru_cache(256)
def printed_rules(rules: Rules, has_stakes: bool) -> SafeString:
    context = {"rules": rules, "has_stakes": has_stakes, "unusual": _unusual_rules(rules)}
    return render_part("print", context)


def levels_at(table: TableView) -> Levels:
    """The cards of the last round are in neither, because they still lie on the felt."""
    left = 1.0
    discarded = 0.0
    if table.shoe and table.round:
        hands = [hand for seat in table.round.seats for hand in seat.hands]
        on_felt = sum(len(hand.laid) for hand in (*hands, table.round.dealer))
        left = table.shoe.remaining / table.shoe.size
        discarded = 1 - left - on_felt / table.shoe.size
    before_cut_card = left - (1 - table.rules.penetration)
    has_cut_card = before_cut_card > 0 and table.runs_down_a_shoe
    cut_card = round(FULL * before_cut_card) if has_cut_card else None
    return Levels(round(FULL * left), cut_card, round(FULL * discarded))


@lru_cache(1024)
def shoe_and_tray(levels: Levels) -> SafeString:
    return render_part("shoe", {"levels": levels})


def _unusual_rules(rules: Rules) -> list[str]:
    """The felt prints these only where they hold and have an effect."""
    rules = rules_in_effect(rules, has_stakes=True)
    holds = {
        "No hole card": not rules.hole_card,
        "Resplit aces": rules.resplit_aces,
        "Hit split aces": rules.hit_split_aces,
    }
    return [words for words, is_rule in holds.items() if is_rule]
