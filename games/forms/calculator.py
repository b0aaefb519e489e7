"""A hand, the dealer's card and the rules, as they are typed into the calculator."""

from typing import Any

from django import forms

from games.engine.errors import Invalid
from games.strategy.position import (
    Position,
    check_playable,
    check_shoe_holds,
    parse_position,
    parse_ranks,
    without,
)

from .rules import RulesForm

_CARD_BOX_ATTRIBUTES = {
    "autocomplete": "off",
    "autocapitalize": "characters",
    "spellcheck": "false",
}


def _cards_field(label: str, help_text: str, required: bool = True) -> forms.CharField:
    widget = forms.TextInput(_CARD_BOX_ATTRIBUTES)
    return forms.CharField(
        label=label, help_text=help_text, required=required, max_length=1600, widget=widget
    )


class CalculatorForm(RulesForm):
    position: Position

    hand = _cards_field("Your cards", "Such as A 7 or A7.")
    up = _cards_field("Dealer’s card", "The one face up.")
    seen = _cards_field(
        "Other cards seen", "Any dealt since the shuffle. Empty is a fresh shoe.", required=False
    )

    def card_fields(self) -> list[forms.BoundField]:
        return [self["hand"], self["up"], self["seen"]]

    def clean(self) -> dict[str, Any]:
        typed = super().clean()
        if not self.errors:
            try:
                self.position = self._position(typed["hand"], typed["up"], typed["seen"])
            except Invalid as error:
                self.add_error(error.field, str(error))
        return typed

    def _position(self, hand: str, up: str, seen: str) -> Position:
        fresh = parse_position(self.rules, hand, up)
        unseen = without(fresh.unseen, parse_ranks(seen, "seen"))
        check_shoe_holds(self.rules, unseen, "seen")
        position = Position(self.rules, fresh.hand, fresh.up, unseen)
        check_playable(position, "seen")
        return position
