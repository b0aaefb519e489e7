"""A table's rules. A `Rules` that exists is a possible one."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from .errors import Invalid, quoted

MAX_SEATS = 5
MAX_PENETRATION = 0.85
BLACKJACK_ODDS = {"3:2": (3, 2), "6:5": (6, 5)}
DOUBLE_ON = ("any", "9-11", "10-11", "none")
DOUBLE_TOTALS = {"9-11": range(9, 12), "10-11": range(10, 12)}
SWITCHES = ("hit_soft_17", "double_after_split", "surrender", "insurance", "even_money", "peek")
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

    def __post_init__(self) -> None:
        # Exact types, because to Python a JSON `true` is also the number 1.
        if type(self.decks) is not int or not 1 <= self.decks <= 8:
            raise self._wrong("decks", "a whole number from 1 to 8")
        if type(self.max_hands) is not int or not 1 <= self.max_hands <= 4:
            raise self._wrong("max_hands", "a whole number from 1 to 4")
        if type(self.penetration) not in (int, float) or not (
            0 <= self.penetration <= MAX_PENETRATION
        ):
            raise self._wrong("penetration", f"a number from 0 to {MAX_PENETRATION}")
        if self.blackjack_pays not in tuple(BLACKJACK_ODDS):
            raise self._wrong("blackjack_pays", '"3:2" or "6:5"')
        if self.double_on not in DOUBLE_ON:
            raise self._wrong("double_on", '"any", "9-11", "10-11" or "none"')
        for name in SWITCHES:
            if type(getattr(self, name)) is not bool:
                raise self._wrong(name, "true or false")
        if not self.peek and not self.hit_and_stand_only:
            raise Invalid(
                "A dealer who does not peek allows hit and stand alone: set double_on to "
                '"none", max_hands to 1, and surrender and insurance to false.',
                "rules",
            )

    def _wrong(self, name: str, expected: str) -> Invalid:
        found = quoted(getattr(self, name))
        return Invalid(f"The rule {name} must be {expected}, not {found}.", "rules")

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
        return cls(**changes)

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in RULE_NAMES}


RULE_NAMES = tuple(field.name for field in fields(Rules))
