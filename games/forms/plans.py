"""What people type to plan a trip or a spread. What an address leaves out keeps its default."""

from dataclasses import replace
from typing import Any

from django import forms
from django.core.validators import MinValueValidator
from django.http import QueryDict

from games.engine.errors import Invalid
from games.engine.money import DOLLAR, format_money
from games.engine.rules import MAX_PENETRATION, Rules
from games.simulator.ramps import MOST_UNITS, Ramp, parse_ramp
from games.strategy.counting import SYSTEM_CHOICES

from .fields import DollarsField

MOST_HOURS = 100
MOST_PACE = 250
MOST_MISTAKES = 100


def _dollars(label: str, help_text: str = "") -> DollarsField:
    at_least = MinValueValidator(DOLLAR, "Enter $1 or more.")
    return DollarsField(label=label, help_text=help_text, validators=[at_least])


def _pace() -> forms.IntegerField:
    return forms.IntegerField(
        label="Rounds an hour",
        help_text="About 60 at a full table, and 200 alone.",
        min_value=10,
        max_value=MOST_PACE,
    )


class PlanForm(forms.Form):
    """It is always bound, because a planner answers before anything is typed."""

    def __init__(self, query: QueryDict, defaults: dict[str, Any]) -> None:
        self.typed = {name: query[name] for name in self.base_fields if name in query}
        super().__init__(defaults | self.typed)

    def _check_covers(self, money_field: str, bet_field: str) -> None:
        money = self.cleaned_data.get(money_field)
        bet = self.cleaned_data.get(bet_field)
        if money and bet and money < bet:
            self.add_error(money_field, f"That does not cover one bet of {format_money(bet)}.")


class TripForm(PlanForm):
    money = _dollars("Your money, $")
    bet = _dollars("Bet a round, $")
    hours = forms.FloatField(label="Hours of play", min_value=0.25, max_value=MOST_HOURS)
    pace = _pace()
    mistakes = forms.FloatField(
        label="Mistakes cost, % of a bet",
        help_text="Left empty, it is measured from your play here.",
        required=False,
        min_value=0,
        max_value=MOST_MISTAKES,
    )

    def clean(self) -> None:
        self._check_covers("money", "bet")


class SpreadForm(PlanForm):
    count = forms.ChoiceField(label="System", choices=SYSTEM_CHOICES)
    penetration = forms.FloatField(
        label="Shoe dealt, %", min_value=0, max_value=100 * MAX_PENETRATION
    )
    plays = forms.ChoiceField(
        label="Play by", choices=[("indices", "Indices"), ("book", "The chart")]
    )
    pace = _pace()
    bankroll = _dollars("Bankroll, $")
    unit = _dollars("One unit, $")
    ramp = forms.CharField(
        label="Ramp, in units",
        help_text="Your bets at true counts of 0 or less, 1, 2 and so on. 0 watches the round.",
        max_length=400,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    risk = forms.FloatField(
        label="Most risk, %", help_text="Of ever losing it all.", min_value=0.1, max_value=50
    )
    most = forms.IntegerField(
        label="Top bet, units", help_text="For a proposed ramp.", min_value=1, max_value=MOST_UNITS
    )

    def clean_ramp(self) -> Ramp:
        try:
            return parse_ramp(self.cleaned_data["ramp"])
        except Invalid as error:
            raise forms.ValidationError(str(error)) from None

    def clean(self) -> None:
        self._check_covers("bankroll", "unit")

    def dealt_as_typed(self, rules: Rules) -> Rules:
        return replace(rules, penetration=round(self.cleaned_data["penetration"] / 100, 4))
