"""Rules that have no effect beside the others, such as even money without insurance.

`css/questions.css` withdraws their checkboxes by the same conditions. A withdrawn checkbox is still
sent, and so is one in an old link, so the forms drop these rules and do not refuse them.
"""

from typing import Any

from games.engine.rules import Rules

NEEDS = {
    "insurance": "Needs a table with stakes.",
    "even_money": "Needs insurance.",
    "double_after_split": "Needs both doubling and splitting.",
    "resplit_aces": "Needs splitting to 3 or 4 hands.",
    "hit_split_aces": "Needs splitting.",
    "peek": "Needs a hole card to look at.",
}


def without_idle_rules(rules: dict[str, Any], has_stakes: bool) -> dict[str, Any]:
    kept = dict(rules)
    if not has_stakes:
        kept["insurance"] = False
    if not kept["insurance"]:
        kept["even_money"] = False
    if kept["max_hands"] == 1 or kept["double_on"] == "none":
        kept["double_after_split"] = False
    if kept["max_hands"] < 3:
        kept["resplit_aces"] = False
    if kept["max_hands"] == 1:
        kept["hit_split_aces"] = False
    if not kept["hole_card"]:
        kept["peek"] = True  # The default, which is what the European casino has.
    return kept


def rules_in_effect(rules: Rules, has_stakes: bool) -> Rules:
    return Rules(**without_idle_rules(rules.as_dict(), has_stakes))
