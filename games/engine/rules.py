"""A table's rules. They are checked on creation, so every `Rules` object is valid."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from .errors import Invalid, quoted
from .spelling import plain_word, whole_as_int

MAX_SEATS = 5
MAX_PENETRATION = 0.85
BLACKJACK_PAYS = ("3:2", "6:5")
DOUBLE_ON = ("any", "9-11", "10-11", "none")
DOUBLE_TOTALS = {"9-11": range(9, 12), "10-11": range(10, 12)}
SWITCHES = (
    "hit_soft_17",
    "double_after_split",
    "surrender",
    "insurance",
    "even_money",
    "peek",
    "hole_card",
    "resplit_aces",
    "hit_split_aces",
)
NOT_AN_OBJECT = 'The rules must be an object, such as {"decks": 1}.'


@dataclass(frozen=True, slots=True)
class Rules:
    decks: int = 6
    penetration: float = 0.75
    hit_soft_17: bool = False
    blackjack_pays: str = "3:2"
    double_on: str = "any"
    double_after_split: bool = False
    max_hands: int = 2
    surrender: bool = False
    insurance: bool = True
    even_money: bool = False
    peek: bool = True
    hole_card: bool = True
    resplit_aces: bool = False
    hit_split_aces: bool = False

    def __post_init__(self) -> None:
        # Types are compared exactly, because to Python a JSON `true` is also the number 1.
        if type(self.decks) is not int or not 1 <= self.decks <= 8:
            raise self._invalid_rule("decks", "a whole number from 1 to 8")
        if type(self.max_hands) is not int or not 1 <= self.max_hands <= 4:
            raise self._invalid_rule("max_hands", "a whole number from 1 to 4")
        if type(self.penetration) not in (int, float) or not (
            0 <= self.penetration <= MAX_PENETRATION
        ):
            raise self._invalid_rule("penetration", f"a number from 0 to {MAX_PENETRATION}")
        if self.blackjack_pays not in BLACKJACK_PAYS:
            raise self._invalid_rule("blackjack_pays", '"3:2" or "6:5"')
        if self.double_on not in DOUBLE_ON:
            raise self._invalid_rule("double_on", '"any", "9-11", "10-11" or "none"')
        for name in SWITCHES:
            if type(getattr(self, name)) is not bool:
                raise self._invalid_rule(name, "true or false")
        if self.hole_card and not self.peek and not self.hit_and_stand_only:
            raise Invalid(
                "A dealer who does not peek allows hit and stand alone: set double_on to "
                '"none", max_hands to 1, and surrender and insurance to false. '
                "For the European deal, set hole_card to false instead.",
                "rules",
            )

    def _invalid_rule(self, name: str, expected: str) -> Invalid:
        found = quoted(getattr(self, name))
        return Invalid(f"The rule {name} must be {expected}, not {found}.", "rules")

    @property
    def dealer_peeks(self) -> bool:
        """Without a hole card there is nothing to peek at, whatever `peek` says."""
        return self.hole_card and self.peek

    @property
    def hit_and_stand_only(self) -> bool:
        return (
            self.double_on == "none"
            and self.max_hands == 1
            and not (self.surrender or self.insurance)
        )

    @classmethod
    def parse(cls, changes: object) -> "Rules":
        """The defaults with `changes`, a JSON object, laid over them."""
        if not isinstance(changes, Mapping):
            raise Invalid(NOT_AN_OBJECT, "rules")
        for name in changes:
            if name not in RULE_NAMES:
                known = ", ".join(RULE_NAMES)
                raise Invalid(f"{quoted(name)} is not a rule. The rules are {known}.", "rules")
        values = dict(changes)
        for name in values.keys() & {"decks", "max_hands"}:
            values[name] = whole_as_int(values[name])
        for name in values.keys() & {"blackjack_pays", "double_on"}:
            values[name] = plain_word(values[name])
        return cls(**values)

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in RULE_NAMES}


RULE_NAMES = tuple(field.name for field in fields(Rules))
