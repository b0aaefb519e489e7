"""Luck told apart from skill, for a shoe or any period."""

from datetime import timedelta
from typing import Any, NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Player
from games.selectors.history import HistoryFilter
from games.selectors.mistakes import costliest_mistakes
from games.selectors.review import Review, review_of
from games.services import coach

from .visitors import viewer

PERIODS = {"Today": 1, "7 days": 7, "30 days": 30}


class ReviewFilter(HistoryFilter):
    outcome = None  # type: ignore[assignment]  # Choosing by outcome would be choosing by luck.
    shoe = forms.CharField(required=False, widget=forms.HiddenInput)
    table = forms.CharField(required=False, widget=forms.HiddenInput)
    """Stands for the last shoe that the player was dealt from there."""


class Step(NamedTuple):
    name: str
    amount: int
    left: str
    width: str


@require_safe
@never_cache
def review(request: HttpRequest) -> HttpResponse:
    player, form, today = viewer(request), ReviewFilter(request.GET), timezone.localdate()
    periods = {name: str(today - timedelta(days - 1)) for name, days in PERIODS.items()}
    context: dict[str, Any] = {"form": form, "periods": periods}
    if form.is_valid() and player:
        coach.catch_up(player)
        bets = form.bets_of(player)
        if (shoe := _shoe(form, player)) or form.cleaned_data["table"]:
            bets = bets.filter(round__shoe=shoe)
        summary = review_of(bets)
        context |= {"review": summary, "shoe": shoe, "mistakes": costliest_mistakes(bets, player)}
        context |= _waterfall(summary)
    return render(request, "history/review.html", context)


def _shoe(form: ReviewFilter, player: Player) -> str | None:
    if table := form.cleaned_data["table"]:
        played = player.bets.filter(table=table, expected__isnull=False).order_by("played_at")
        return played.values_list("round__shoe", flat=True).last()
    return str(form.cleaned_data["shoe"])


def _waterfall(review: Review) -> dict[str, Any]:
    """Each part starts where the one before it ended, and the result starts from zero."""
    expected = review.edge + review.decisions
    low, high = (pick(0, review.edge, expected, review.result) for pick in (min, max))
    scale = 100 / max(high - low, 1)
    steps = [
        Step(
            name,
            end - start,
            f"{(min(start, end) - low) * scale:.1f}%",
            f"{max(abs(end - start) * scale, 0.4):.1f}%",
        )
        for name, start, end in (
            ("House edge", 0, review.edge),
            ("Decisions", review.edge, expected),
            ("Luck", expected, review.result),
            ("Result", 0, review.result),
        )
    ]
    return {"steps": steps, "zero": f"{-low * scale:.1f}%"}
