"""Setting up the practice table, and giving the count at it."""

from collections.abc import Mapping
from typing import Any

from django import forms

from games.engine.errors import Invalid, quoted
from games.engine.money import format_money
from games.models import Game
from games.models.practice import PracticeSetup
from games.simulator.ramps import Ramp, parse_ramp, spell_ramp, usual_ramp
from games.strategy.counting import SYSTEM_CHOICES, System
from games.strategy.practice.seats import most_counting_seats

from .count_drills import parse_number
from .fields import DollarsField

PACES = [(pace, pace.title()) for pace in ("slow", "relaxed", "quick", "fast")]
QUESTIONS = [(1, "Every round"), (2, "Often"), (3, "Now and then"), (0, "Only at the end")]
INDICES = [(5, "The best 5"), (20, "The best 20"), (0, "All of them")]


def parse_count(typed: str) -> float:
    if not typed.strip():
        raise Invalid("Type the running count first, such as 3, 0 or −2.", "count")
    count = parse_number(typed)
    if count is None:
        raise Invalid(f"{quoted(typed.strip())} is not a count. Write it like 3, 0 or −2.", "count")
    if not (2 * float(count)).is_integer():
        raise Invalid(f"A count is whole or ends in a half, so it is never {count:g}.", "count")
    return count


def usual_setup(game: Game, system: System, balance: int) -> PracticeSetup:
    """The system's usual ramp, cut off where the table's limit or the wallet would stop it."""
    unit = game.limits.min_bet
    most_units = max(min(game.limits.max_bet or balance, balance) // unit, 1)
    ramp = [min(units, most_units) for units in usual_ramp(system)]
    steps = ramp.index(ramp[-1]) + 1
    return PracticeSetup(system.key, unit, tuple(ramp[:steps]))


def as_typed(setup: PracticeSetup, game: Game) -> dict[str, Any]:
    return setup.as_json() | {
        "unit": format_money(setup.unit).removeprefix("$"),
        "ramp": spell_ramp(setup.ramp),
        "computers": min(setup.computers, most_counting_seats(game.rules) - 1),
    }


class PracticeForm(forms.Form):
    count = forms.ChoiceField(label="System", choices=SYSTEM_CHOICES)
    computers = forms.TypedChoiceField(label="Computers", coerce=int)
    unit = DollarsField(label="One unit, $")
    indices = forms.TypedChoiceField(label="Index plays", choices=INDICES, coerce=int)
    ramp = forms.CharField(
        label="Ramp, in units",
        help_text="Your bets at true counts of 0 or less, 1, 2 and so on.",
        max_length=400,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    pace = forms.ChoiceField(label="Pace", choices=PACES)
    asks_every = forms.TypedChoiceField(label="Ask the count", choices=QUESTIONS, coerce=int)
    hides_totals = forms.BooleanField(label="Hide the hands’ totals", required=False)
    hides_cards_left = forms.BooleanField(label="Hide the number of cards left", required=False)

    def __init__(
        self, typed: Mapping[str, Any], game: Game, balance: int, current: PracticeSetup | None
    ) -> None:
        """`current` is the set-up of the table at which the player sits."""
        super().__init__(typed)
        self.game = game
        self.balance = balance
        self.current = current
        seats = most_counting_seats(game.rules)
        computers: Any = self.fields["computers"]
        computers.choices = [(number, number or "None") for number in range(seats)]
        computers.error_messages["invalid_choice"] = (
            f"Choose up to {seats - 1}. {game.name} has too few cards, or seats, for more."
        )

    def clean_ramp(self) -> Ramp:
        try:
            ramp = parse_ramp(self.cleaned_data["ramp"])
        except Invalid as error:
            raise forms.ValidationError(str(error)) from None
        if not all(ramp):
            raise forms.ValidationError(
                "You cannot sit a round out at this table, so make each 0 a bet, such as 1."
            )
        return ramp

    def clean(self) -> None:
        if not self.errors:
            objection = self._objection_to(self.setup.bets)
            if objection:
                self.add_error("ramp", objection)

    @property
    def setup(self) -> PracticeSetup:
        return PracticeSetup(**self.cleaned_data)

    def _objection_to(self, bets: tuple[int, ...]) -> str:
        limits = self.game.limits
        if min(bets) < limits.min_bet:
            return (
                f"Its lowest bet is {format_money(min(bets))}, and the minimum at {self.game.name} "
                f"is {format_money(limits.min_bet)}. Raise the unit or the ramp."
            )
        top = f"Its top bet is {format_money(max(bets))}"
        way_out = "Lower the unit or the ramp."
        if limits.max_bet is not None and max(bets) > limits.max_bet:
            maximum = format_money(limits.max_bet)
            return f"{top}, and the maximum at {self.game.name} is {maximum}. {way_out}"
        # One who has lost chips in the middle of a shoe may still change its pace.
        if max(bets) > self.balance and not (self.current and self.current.bets == bets):
            return f"{top}, and you have {format_money(self.balance)}. {way_out}"
        return ""
