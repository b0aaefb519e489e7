"""The phrases that the placard, the summary and the full list of rules have in common."""

from games.engine.rules import Rules
from games.forms.rules import DOUBLING


def decks_phrase(rules: Rules) -> str:
    return "1 deck" if rules.decks == 1 else f"{rules.decks} decks"


def doubling_phrase(rules: Rules) -> str:
    hands = DOUBLING[rules.double_on].lower()
    return hands if rules.double_on == "none" else f"double on {hands}"


def penetration_phrase(rules: Rules) -> str:
    return f"{100 * rules.penetration:g}%"
