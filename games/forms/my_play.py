"""The one filter of My play. The API's lists and the exports take the parts that apply to them."""

from datetime import timedelta
from typing import Any

from django import forms

from games.engine.state import Outcome
from games.models import Player
from games.selectors.history import Listing, rounds_of
from games.selectors.periods import Period, first_of_last, start_of

from .fields import CasinoField, DayField, ZoneField

PERIODS = {"all": "All time", "today": "Today", "7d": "7 days", "30d": "30 days"}
DAYS = {"today": 1, "7d": 7, "30d": 30}


class PlayFilter(forms.Form):
    """Where and when. A first or last day takes the place of the period."""

    casino = CasinoField()
    period = forms.ChoiceField(
        choices=PERIODS,
        required=False,
        widget=forms.HiddenInput,
        error_messages={"invalid_choice": "The periods are today, 7d, 30d and all."},
    )
    since = DayField(label="From", required=False)
    until = DayField(label="To", required=False)
    tz = ZoneField(required=False, widget=forms.HiddenInput)

    def clean(self) -> dict[str, Any]:
        since = self.cleaned_data.get("since")
        until = self.cleaned_data.get("until")
        if since and until and since > until:
            self.add_error("until", "The last day is before the first.")
        return self.cleaned_data

    @property
    def has_dates(self) -> bool:
        return bool(self.data.get("since") or self.data.get("until"))

    @property
    def days(self) -> int | None:
        """The length of the period, if one is in effect."""
        return None if self.has_dates else DAYS.get(self.cleaned_data["period"])

    @property
    def when(self) -> Period:
        chosen = self.cleaned_data
        zone = chosen["tz"]
        if self.days:
            return Period(start_of(first_of_last(self.days, zone), zone))
        since = chosen["since"] and start_of(chosen["since"], zone)
        until = chosen["until"] and start_of(chosen["until"] + timedelta(days=1), zone)
        return Period(since, until)


class HistoryFilter(PlayFilter):
    outcome = forms.ChoiceField(
        choices=[("", "Any outcome"), *((each.value, each.title()) for each in Outcome)],
        required=False,
    )

    def rounds_of(self, player: Player) -> Listing:
        chosen = self.cleaned_data
        return rounds_of(player, chosen["casino"], chosen["outcome"], self.when)


class MyPlayFilter(HistoryFilter):
    """Every tab reads all of it, and so hands on what only another tab uses.

    The outcome is the history's alone: in the review and the statistics it would select for luck.
    The shoe is the review's alone.
    """

    shoe = forms.CharField(required=False, widget=forms.HiddenInput)
    table = forms.CharField(required=False, widget=forms.HiddenInput)
    """Stands for the last shoe that the player was dealt from there."""

    field_order = ["casino", "outcome"]

    def __init__(self, data: Any, *, tab: str) -> None:
        super().__init__(data)
        self.tab = tab
        if tab != "history":
            self.fields["outcome"].widget = forms.HiddenInput()

    @property
    def has_shoe(self) -> bool:
        return bool(self.data.get("shoe") or self.data.get("table"))

    @property
    def period_in_effect(self) -> str | None:
        return None if self.has_dates else self.data.get("period") or "all"

    @property
    def has_visible_answers(self) -> bool:
        return any(field.data for field in self.visible_fields())

    @property
    def is_narrowed(self) -> bool:
        """False when this tab shows all of the player's rounds."""
        if not self.is_valid() or self.has_visible_answers:
            return True
        return bool(self.days) or (self.tab == "review" and self.has_shoe)
