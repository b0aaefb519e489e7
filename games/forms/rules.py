"""The form for a table's rules. The engine alone decides which ones are possible."""

from typing import Any, NamedTuple

from django import forms

from games.engine.errors import Invalid
from games.engine.rules import MAX_PENETRATION, RULE_NAMES, Rules

from .idle_rules import NEEDS, without_idle_rules

PENETRATIONS = (0, 0.25, 0.5, 0.65, 0.75, MAX_PENETRATION)
DOUBLING = {
    "any": "Any two cards",
    "9-11": "Hard 9 to 11",
    "10-11": "Hard 10 or 11",
    "none": "No doubling",
}
GROUPS = {
    "On the felt": ("blackjack_pays", "hit_soft_17", "insurance", "even_money"),
    "Doubling, splitting and surrender": (
        "double_on",
        "max_hands",
        "double_after_split",
        "resplit_aces",
        "hit_split_aces",
        "surrender",
    ),
    "The deal": ("decks", "penetration", "hole_card", "peek"),
}


class Question(NamedTuple):
    field: forms.BoundField
    needs: str
    """What is said in place of the checkbox while it would have no effect."""


class _YesNoSelect(forms.Select):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        """Reads `false` as a checkbox would. If the field is left out, the answer is yes."""
        return str(data.get(name, "")).capitalize() or "True"


def _checkbox(label: str, help_text: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


class RulesForm(forms.Form):
    """`initial` may be a `Rules`. Once the form is valid, `rules` holds the ones chosen.

    `parts/rules_fields.html` renders only these fields. A subclass's page lays out any others.
    """

    rules: Rules

    blackjack_pays = forms.ChoiceField(
        label="Blackjack pays",
        help_text="For an ace and a ten. $10 wins $15 at 3 to 2, or $12 at 6 to 5.",
        choices=[("3:2", "3 to 2"), ("6:5", "6 to 5")],
    )
    hit_soft_17 = _checkbox(
        "Dealer hits soft 17",
        "The dealer draws on a 17 with an ace that counts 11. Otherwise: “stands on all 17s”.",
    )
    insurance = _checkbox(
        "Insurance pays 2 to 1", "A side bet that a dealer who shows an ace has blackjack."
    )
    even_money = _checkbox(
        "Even money", "You may insure your own blackjack, for a smaller win that is certain."
    )
    double_on = forms.ChoiceField(
        label="Double on",
        help_text="Double your bet for one last card. Hard: no ace counts 11.",
        choices=DOUBLING,
    )
    max_hands = forms.TypedChoiceField(
        label="Split to",
        help_text="Play a pair as two hands, each with a bet. New pairs make more.",
        coerce=int,
        choices=[(1, "No splitting"), *((count, f"{count} hands") for count in range(2, 5))],
    )
    double_after_split = _checkbox("Double after split", "You may double a hand made by a split.")
    resplit_aces = _checkbox("Resplit aces", "A split ace that draws an ace may be split again.")
    hit_split_aces = _checkbox(
        "Hit split aces", "You may play on after splitting aces. Most tables give one card each."
    )
    surrender = _checkbox(
        "Late surrender", "Give up your first two cards, and get half your bet back."
    )
    decks = forms.TypedChoiceField(
        label="Decks",
        help_text="How many packs are shuffled together into the shoe. Fewer are better for you.",
        coerce=int,
        choices=[(count, count) for count in range(1, 9)],
    )
    penetration = forms.FloatField(
        label="Shuffle",
        help_text="How much of the shoe is dealt first. It matters only if you count cards.",
        widget=forms.Select,
    )
    # This is no checkbox, because a form from before the rule leaves it out and means yes.
    hole_card = forms.TypedChoiceField(
        label="Hole card",
        help_text="The dealer’s second card. In Europe it is dealt only after you have played.",
        coerce=lambda choice: choice == "True",
        choices=[(True, "Face down"), (False, "No hole card")],
        widget=_YesNoSelect,
    )
    peek = _checkbox(
        "Dealer checks for blackjack", "A dealer’s blackjack ends the round before you bet more."
    )

    def __init__(
        self, data: Any = None, *, initial: Rules | dict[str, Any] | None = None, **options: Any
    ) -> None:
        given = initial.as_dict() if isinstance(initial, Rules) else initial or {}
        super().__init__(data, initial=Rules().as_dict() | given, **options)
        self.fields["penetration"].widget.choices = self._penetrations()

    def _penetrations(self) -> list[tuple[str, str]]:
        """The usual choices of when to shuffle, and any other that a casino or link has made."""
        shares = {*PENETRATIONS, self.initial["penetration"]}
        self.initial["penetration"] = _in_full(self.initial["penetration"])
        try:
            sent = float(self["penetration"].data)
        except (TypeError, ValueError):
            sent = 0
        if 0 <= sent <= MAX_PENETRATION:
            shares.add(sent)
        return [
            (_in_full(share), f"After {100 * share:g}%" if share else "Every round")
            for share in sorted(shares)
        ]

    def groups(self) -> list[tuple[str, list[Question]]]:
        return [
            (title, [Question(self[name], NEEDS.get(name, "")) for name in names])
            for title, names in GROUPS.items()
        ]

    def has_stakes(self) -> bool:
        """A form that also asks for the limits knows better."""
        return True

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if all(name in chosen for name in RULE_NAMES):
            answers = {name: chosen[name] for name in RULE_NAMES}
            try:
                self.rules = Rules(**without_idle_rules(answers, self.has_stakes()))
            except Invalid as error:
                self.add_error(None, _in_plain_words(error))
        return chosen


def _in_full(share: float) -> str:
    """With every digit, or a casino's own share would come back as a custom one."""
    return str(share) if share else "0"


def _in_plain_words(error: Invalid) -> str:
    """The engine names rules as the API spells them, which this form never shows."""
    if "does not peek" in str(error):
        return (
            "A dealer who does not check for blackjack allows hit and stay alone. Turn off "
            "doubling, splitting, surrender and insurance, or let the dealer check. "
            "For the European game, choose no hole card."
        )
    return str(error)
