"""The pages that bar a player and lift a bar."""

from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone

from games.engine.errors import Refusal
from games.models import Player
from games.models.player import MAX_BAR_REASON
from games.selectors.periods import start_of
from games.services.errors import Forbidden
from games.services.moderation import bars

from .parts.base import page_of, with_zone
from .parts.confirming import ask, go_to, staff_allowed
from .parts.filters import ConditionFilter

PERMISSION = "games.bar_player"
USUAL_BAR = timedelta(days=7)
MOST_YEARS = 100


class BarFilter(ConditionFilter):
    title = "bar"
    parameter_name = "bar"

    def conditions(self) -> dict[str, Q]:
        now = timezone.now()
        return {"barred": Q(barred_until__gt=now), "expired": Q(barred_until__lte=now)}


class BarForm(forms.Form):
    reason = forms.CharField(
        max_length=MAX_BAR_REASON,
        widget=forms.TextInput({"autocomplete": "off"}),
        help_text="They are shown these words. No other player is.",
    )
    until = forms.DateField(label="Ends on", widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))

    def __init__(self, player: Player, data: Any) -> None:
        initial: dict[str, Any] = {"until": timezone.localdate() + USUAL_BAR}
        if player.is_barred:
            initial["until"] = timezone.localdate(player.barred_until)
            initial["reason"] = player.bar_reason
        super().__init__(data, initial=initial)
        zone = timezone.get_current_timezone_name()
        self.fields["until"].help_text = f"The bar ends by itself as this day begins in {zone}."

    def clean_until(self) -> datetime:
        day = self.cleaned_data["until"]
        today = timezone.localdate()
        if day <= today:
            raise forms.ValidationError("Choose tomorrow or a later day.")
        if day.year > today.year + MOST_YEARS:
            raise forms.ValidationError(f"Choose a day within {MOST_YEARS} years.")
        return start_of(day)


def bar_view(
    request: HttpRequest, object_id: int, model_admin: admin.ModelAdmin[Player]
) -> HttpResponse:
    staff = staff_allowed(request, model_admin, PERMISSION)
    player = get_object_or_404(Player, pk=object_id)
    objection = bars.objection_to_barring(player, staff)
    if objection:
        messages.error(request, objection)
        return go_to(request, model_admin, page_of(player))
    form = BarForm(player, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            player = bars.bar(player, staff, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            end = with_zone(form.cleaned_data["until"])
            messages.success(request, f"This player is now {player}, and is barred until {end}.")
            return go_to(request, model_admin, page_of(player))
    title = f"Change the bar on {player}" if player.is_barred else f"Rename and bar {player}?"
    seats = player.seats.filter(table__closed_at=None).count()
    context = {"title": title, "player": player, "form": form, "seats": seats}
    return ask(request, model_admin, "bar", page_of(player), **context)


def lift_view(
    request: HttpRequest, object_id: int, model_admin: admin.ModelAdmin[Player]
) -> HttpResponse:
    staff = staff_allowed(request, model_admin, PERMISSION)
    player = get_object_or_404(Player, pk=object_id)
    if request.method != "POST" and player.is_barred:
        title = f"Lift the bar on {player}?"
        return ask(request, model_admin, "lift", page_of(player), title=title, player=player)
    try:
        was_lifted = request.method == "POST" and bars.lift_bar(player, staff)
    except Forbidden as refusal:
        messages.error(request, str(refusal))
    else:
        done = f"The bar on {player} is lifted." if was_lifted else f"{player} is not barred."
        messages.success(request, done)
    return go_to(request, model_admin, page_of(player))
