"""Registered players who have not opted out, by skill or by winnings. Equal values share a rank."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.db.models import F, QuerySet
from django.utils import timezone

from games.models import Player, Standing
from games.models.totals import ALL_TIME
from games.selectors.figures import week_of
from games.selectors.snapshot import snapshot

TOP = 50
MIN_DECISIONS = 100


@dataclass(frozen=True)
class Place:
    rank: int
    name: str
    value: float


@dataclass(frozen=True)
class Leaderboard:
    board: str
    period: str
    bots: bool
    results: list[Place]
    you: Place | None
    decisions_needed: int


def _choice(*values: str) -> forms.ChoiceField:
    wrong = {"invalid_choice": f"Choose {' or '.join(values)}."}
    return forms.ChoiceField(choices=[(v, v) for v in values], required=False, error_messages=wrong)


class BoardFilter(forms.Form):
    board = _choice("winnings", "skill")
    period = _choice("week", "all")
    bots = forms.CharField(required=False)

    def clean_bots(self) -> bool:
        if (given := self.cleaned_data["bots"].lower()) not in ("", "false", "0", "true", "1"):
            raise forms.ValidationError("Choose true or false.")
        return given in ("true", "1")

    def leaderboard(self, viewer: Player | None) -> Leaderboard:
        chosen = self.cleaned_data
        board, period = chosen["board"] or "winnings", chosen["period"] or "week"
        return read_leaderboard(board, period, viewer, bots=chosen["bots"])


def read_leaderboard(board: str, period: str, viewer: Player | None, *, bots: bool) -> Leaderboard:
    start = week_of(timezone.now()) if period == "week" else ALL_TIME
    standings = Standing.objects.filter(start=start, by_bot=bots)
    ranked, sign = _ranked(standings, board), 1 if board == "skill" else -1
    rows = ranked.order_by("behind", "player__username").values_list("player__username", "behind")
    with snapshot():
        results: list[Place] = []
        for number, (name, behind) in enumerate(rows[:TOP], start=1):
            tied = results and results[-1].value == sign * behind
            results.append(Place(results[-1].rank if tied else number, name, sign * behind))
        you, made = None, 0
        if viewer:
            made = standings.filter(player=viewer).values_list("decisions", flat=True).first() or 0
            for name, behind in rows.filter(player=viewer):
                you = Place(ranked.filter(behind__lt=behind).count() + 1, name, sign * behind)
    return Leaderboard(board, period, bots, results, you, max(0, MIN_DECISIONS - made))


def _ranked(standings: QuerySet[Standing], board: str) -> QuerySet[Any]:
    """With `behind`, of which less is better."""
    entered = standings.filter(
        player__is_guest=False, player__is_ranked=True, player__is_active=True
    )
    if board == "skill":
        enough = entered.filter(decisions__gte=MIN_DECISIONS)
        return enough.annotate(behind=F("given_up") * 100 / F("decisions"))
    return entered.filter(rounds__gt=0).annotate(behind=-F("winnings"))
