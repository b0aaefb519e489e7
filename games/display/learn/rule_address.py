"""Rules as the words of an address, such as `6-decks,h17,das,surrender`.

People share these addresses, so a word never changes its meaning, and none is ever taken away.
"""

import re
from decimal import Decimal
from typing import Any

from games.engine.errors import Invalid, quoted
from games.engine.rules import MAX_PENETRATION, Rules

SEPARATOR = ","
# Each word, with the rule and the value that it stands for, in the order of an address.
WORDS: dict[str, tuple[str, Any]] = {
    "1-deck": ("decks", 1),
    **{f"{count}-decks": ("decks", count) for count in range(2, 9)},
    "s17": ("hit_soft_17", False),
    "h17": ("hit_soft_17", True),
    "6to5": ("blackjack_pays", "6:5"),
    "double-9-11": ("double_on", "9-11"),
    "double-10-11": ("double_on", "10-11"),
    "no-double": ("double_on", "none"),
    "das": ("double_after_split", True),
    "no-split": ("max_hands", 1),
    "3-hands": ("max_hands", 3),
    "4-hands": ("max_hands", 4),
    "resplit-aces": ("resplit_aces", True),
    "hit-split-aces": ("hit_split_aces", True),
    "surrender": ("surrender", True),
    "no-insurance": ("insurance", False),
    "even-money": ("even_money", True),
    "no-peek": ("peek", False),
    "no-hole-card": ("hole_card", False),
}
CUT = re.compile(r"cut-([0-9]+(?:\.[0-9]+)?)")
NO_PEEK = (
    "These rules are impossible: a dealer who does not check for blackjack allows hit and stay "
    "alone. With no-peek, add no-double, no-split and no-insurance, and leave out surrender. "
    "For the European deal, write no-hole-card instead."
)


def spell_rules(rules: Rules) -> str:
    """The decks and soft 17 are always named, so there is a comma, which no casino's slug has."""
    words = [word for word, (name, value) in WORDS.items() if getattr(rules, name) == value]
    if rules.penetration != Rules().penetration:
        # A float's own digits are moved, because 0.57 * 100 is not 57.
        percent = Decimal(repr(abs(rules.penetration))).scaleb(2).normalize()
        words.append(f"cut-{percent:f}")
    return SEPARATOR.join(words)


def read_rules(text: str) -> Rules:
    """The words may come in any order and either case. A rule left out has its default."""
    values: dict[str, Any] = {}
    words_by_rule: dict[str, str] = {}
    for word in text.lower().replace(SEPARATOR, " ").split():
        name, value = _read_word(word)
        if values.get(name, value) != value:
            earlier = quoted(words_by_rule[name])
            raise Invalid(f"The address has both {earlier} and {quoted(word)}. Keep one of them.")
        values[name] = value
        words_by_rule[name] = word
    if not values:
        raise Invalid("The address names no rules.")
    try:
        return Rules(**values)
    except Invalid:
        # Each word is valid by itself, and this is the one combination that the engine refuses.
        raise Invalid(NO_PEEK) from None


def _read_word(word: str) -> tuple[str, Any]:
    if word in WORDS:
        return WORDS[word]
    cut = CUT.fullmatch(word)
    if cut is None:
        raise Invalid(f"The address has {quoted(word)}, which is not a rule.")
    share = float(f"{cut[1]}e-2")
    if share > MAX_PENETRATION:
        raise Invalid(f"The address has {quoted(word)}, but the deepest is cut-85.")
    return "penetration", share
