"""Rules in a few words each, for a summary or a comparison."""

from typing import NamedTuple

from games.display.amounts import odds
from games.display.rule_phrases import decks_phrase, doubling_phrase, penetration_phrase
from games.engine.rules import Rules
from games.forms.idle_rules import rules_in_effect
from games.forms.rules import DOUBLING


class Term(NamedTuple):
    label: str
    value: str
    phrase: str
    """The same for a summary. It is empty for what goes without saying."""


def terms(rules: Rules) -> list[Term]:
    """The same labels for any rules. A rule that the others leave without effect reads "No"."""
    rules = rules_in_effect(rules, has_stakes=True)
    soft_17 = "Hits" if rules.hit_soft_17 else "Stands"
    soft_17_phrase = "dealer hits soft 17" if rules.hit_soft_17 else "dealer stands on soft 17"
    return [
        Term("Decks", str(rules.decks), decks_phrase(rules)),
        Term("Blackjack pays", odds(rules), f"blackjack pays {odds(rules)}"),
        Term("Dealer on soft 17", soft_17, soft_17_phrase),
        _hole_card(rules),
        Term("Double on", DOUBLING[rules.double_on], doubling_phrase(rules)),
        *_splitting(rules),
        _surrender(rules),
        Term("Insurance", _yes_or_no(rules.insurance), ""),
        Term("Insure a blackjack", _yes_or_no(rules.even_money), ""),
        _shuffle(rules),
    ]


def summary(rules: Rules) -> str:
    """Every rule that a play or the edge depends on, as one sentence."""
    return ", ".join(term.phrase for term in terms(rules) if term.phrase) + "."


def dealer_blackjack_note(rules: Rules) -> str:
    """What a value against a ten or an ace assumes."""
    if rules.dealer_peeks:
        return "The dealer has already checked, and has no blackjack."
    if rules.hole_card:
        return "The dealer does not check for blackjack, and it counts as a plain 21."
    return "The dealer may still draw a blackjack, which takes doubles and splits too."


def _hole_card(rules: Rules) -> Term:
    if not rules.hole_card:
        return Term("Hole card", "None", "no hole card")
    if rules.peek:
        return Term("Hole card", "Checked for blackjack", "dealer checks for blackjack")
    return Term("Hole card", "Not checked", "dealer’s blackjack is a plain 21")


def _splitting(rules: Rules) -> list[Term]:
    may_split = rules.max_hands > 1
    may_do_both = may_split and rules.double_on != "none"
    hands = f"{rules.max_hands} hands" if may_split else "No splitting"
    return [
        _switch(
            "Double after a split",
            rules.double_after_split,
            otherwise="no double after a split" if may_do_both else "",
        ),
        Term("Split to", hands, f"split to {hands}" if may_split else "no splitting"),
        _switch("Resplit aces", rules.resplit_aces),
        _switch("Hit split aces", rules.hit_split_aces),
    ]


def _surrender(rules: Rules) -> Term:
    if not rules.surrender:
        return Term("Surrender", "No", "no surrender")
    if rules.hole_card:
        return Term("Surrender", "Late", "late surrender")
    return Term("Surrender", "Except against an ace", "surrender except against an ace")


def _shuffle(rules: Rules) -> Term:
    if rules.penetration:
        return Term("Shuffle", f"After {penetration_phrase(rules)} of the shoe", "")
    return Term("Shuffle", "Every round", "")


def _switch(label: str, is_on: bool, otherwise: str = "") -> Term:
    return Term(label, _yes_or_no(is_on), label.lower() if is_on else otherwise)


def _yes_or_no(is_on: bool) -> str:
    return "Yes" if is_on else "No"
