"""A game in the words of the placard on a real table."""

from typing import NamedTuple

from games.engine.rules import Rules
from games.forms.idle_rules import rules_in_effect
from games.models import Game

from .amounts import odds
from .rule_phrases import decks_phrase, doubling_phrase, penetration_phrase


class Line(NamedTuple):
    text: str
    is_changed: bool
    """Whether the casino's own placard does not say this."""


def placard_lines(game: Game) -> list[Line]:
    own_lines = _lines(Game.at(game.casino))
    return [Line(text, text not in own_lines) for text in _lines(game)]


def _lines(game: Game) -> list[str]:
    has_stakes = game.limits.has_stakes
    rules = rules_in_effect(game.rules, has_stakes)
    lines = {
        f"Blackjack pays {odds(rules)}": has_stakes,
        "Dealer hits soft 17": rules.hit_soft_17,
        "Dealer stands on all 17s": not rules.hit_soft_17,
        _shoe(rules): True,
        "No hole card": not rules.hole_card,
        "Dealer does not check for blackjack": not rules.peek,
    }
    if rules.hit_and_stand_only:
        lines["Hit or stay, nothing else"] = True
    else:
        lines |= _options(rules)
    return [text for text, applies in lines.items() if applies]


def _shoe(rules: Rules) -> str:
    when = f"after {penetration_phrase(rules)}" if rules.penetration else "for every round"
    return f"{decks_phrase(rules)}, shuffled {when}"


def _options(rules: Rules) -> dict[str, bool]:
    return {
        doubling_phrase(rules).capitalize(): True,
        "Double after split": rules.double_after_split,
        "No splitting": rules.max_hands == 1,
        f"Split to {rules.max_hands} hands": rules.max_hands > 1,
        "Resplit aces": rules.resplit_aces,
        "Hit split aces": rules.hit_split_aces,
        "Late surrender": rules.surrender and rules.hole_card,
        "Surrender, except against an ace": rules.surrender and not rules.hole_card,
        "Insurance pays 2 to 1": rules.insurance,
        # Insurance turns a blackjack into a win of 1 to 1 only where it pays 3 to 2.
        "Even money": rules.even_money and rules.blackjack_pays == "3:2",
        "A blackjack may be insured": rules.even_money and rules.blackjack_pays != "3:2",
    }
