"""The form for a table's rules. The engine alone decides which ones are possible."""

from typing import Any

from django import forms

from games.engine.errors import Invalid
from games.engine.rules import MAX_PENETRATION, RULE_NAMES, Rules

PENETRATIONS = (0, 0.25, 0.5, 0.65, 0.75, MAX_PENETRATION)


def _switch(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


class RulesForm(forms.Form):
    """`initial` may be a `Rules`. Once the form is valid, `rules` holds the ones chosen.

    `parts/rules_fields.html` renders it, and only it: a subclass lays out its own fields.
    """

    rules: Rules

    decks = forms.TypedChoiceField(
        label="Decks", coerce=int, choices=[(count, count) for count in range(1, 9)]
    )
    penetration = forms.FloatField(label="Shuffle", widget=forms.Select)
    blackjack_pays = forms.ChoiceField(
        label="Blackjack pays", choices=[("3:2", "3 to 2"), ("6:5", "6 to 5")]
    )
    double_on = forms.ChoiceField(
        label="Double on",
        choices=[
            ("any", "Any two cards"),
            ("9-11", "Hard 9 to 11"),
            ("10-11", "Hard 10 or 11"),
            ("none", "No doubling"),
        ],
    )
    max_hands = forms.TypedChoiceField(
        label="Split to",
        coerce=int,
        choices=[(1, "No splitting"), *((count, f"{count} hands") for count in range(2, 5))],
    )
    hit_soft_17 = _switch("Dealer hits soft 17")
    double_after_split = _switch("Double after a split")
    surrender = _switch("Late surrender")
    insurance = _switch("Insurance")
    even_money = _switch("Even money on a blackjack")
    peek = _switch("Dealer checks for blackjack")

    def __init__(
        self, data: Any = None, *, initial: Rules | dict[str, Any] | None = None, **options: Any
    ) -> None:
        given = initial.as_dict() if isinstance(initial, Rules) else initial or {}
        super().__init__(data, initial=Rules().as_dict() | given, **options)
        self.fields["penetration"].widget.choices = self._penetrations()

    def _penetrations(self) -> list[tuple[str, str]]:
        """The usual ones, and any other that a casino or a link has chosen."""
        shares = {*PENETRATIONS, self.initial["penetration"]}
        self.initial["penetration"] = f"{self.initial['penetration']:g}"
        try:
            sent = float(self["penetration"].data)
        except (TypeError, ValueError):
            sent = 0
        if 0 <= sent <= MAX_PENETRATION:
            shares.add(sent)
        return [
            (f"{share:g}", f"After {100 * share:g}% of the shoe" if share else "Every round")
            for share in sorted(shares)
        ]

    def rule_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in RULE_NAMES]

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if all(name in chosen for name in RULE_NAMES):
            try:
                self.rules = Rules(**{name: chosen[name] for name in RULE_NAMES})
            except Invalid as error:
                self.add_error(None, _in_plain_words(error))
        return chosen


def _in_plain_words(error: Invalid) -> str:
    """The engine names rules as the API spells them, which this form never shows."""
    if "does not peek" in str(error):
        return (
            "A dealer who does not check for blackjack allows hit and stay alone. Turn off "
            "doubling, splitting, surrender and insurance, or let the dealer check."
        )
    return str(error)
