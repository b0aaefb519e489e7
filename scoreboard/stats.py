"""A player's statistics for a period, read from the running totals."""

from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo

from django import forms
from django.db.models import Q, Sum
from django.utils import timezone

from games.models import Heat, Player, Totals
from games.models.totals import ALL_TIME, EVERY_CASINO, Span
from games.selectors.figures import Figures, day_of
from games.selectors.history import CasinoField
from games.selectors.periods import ZoneField, start_of
from games.selectors.snapshot import snapshot

DAYS = {"today": 1, "7d": 7, "30d": 30}
LENGTHS = {Span.QUARTER: timedelta(minutes=15), Span.DAY: timedelta(1)}
# A player's last few days are drawn by the quarter hour, and longer stretches by the day.
FINE = timedelta(2)


@dataclass(frozen=True)
class Stretch:
    start: datetime
    end: datetime
    figures: Figures


class StatsFilter(forms.Form):
    casino = CasinoField()
    period = forms.ChoiceField(
        choices=[("all", "All time"), ("today", "Today"), ("7d", "7 days"), ("30d", "30 days")],
        required=False,
        error_messages={"invalid_choice": "The periods are today, 7d, 30d and all."},
    )
    tz = ZoneField(required=False, widget=forms.HiddenInput)

    def selection(self, player: Player) -> "Selection":
        chosen = self.cleaned_data
        casino = chosen["casino"].pk if chosen["casino"] else EVERY_CASINO
        return Selection(player, casino, _since(chosen["period"], chosen["tz"]))


def _since(period: str, zone: tzinfo | None) -> datetime | None:
    if period not in DAYS:
        return None
    return start_of(timezone.localdate(timezone=zone) - timedelta(DAYS[period] - 1), zone)


@dataclass(frozen=True)
class Selection:
    player: Player
    casino: int
    since: datetime | None

    def figures(self) -> Figures:
        total = Figures()
        for _, _, figures in self._rows(self._cover()):
            total.add(figures)
        return total

    def stretches(self) -> list[Stretch]:
        """In order, each with only its own rounds."""
        with snapshot():
            rows = self._rows(self._cover() if self.since else Q(span=Span.DAY))
            if rows and rows[-1][1] - rows[0][1] < FINE:
                rows = self._rows(Q(span=Span.QUARTER, start__gte=rows[0][1]))
        return [Stretch(start, start + LENGTHS[Span(span)], each) for span, start, each in rows]

    def round_by_round(self, rounds: int) -> list[Stretch]:
        """The money of the last few rounds, for a finer line than quarter hours give."""
        bets = self.player.bets.filter(round__settled_at__gte=self.since or ALL_TIME)
        if self.casino != EVERY_CASINO:
            bets = bets.filter(casino=self.casino)
        columns = ("round__settled_at", "played_at", "net", "expected", "decided")
        return [
            Stretch(start, end, Figures(net=net, house_edge=edge or 0, decisions_value=decided))
            for end, start, net, edge, decided in sorted(
                bets.order_by("-played_at").values_list(*columns)[:rounds], key=lambda row: row[0]
            )
        ]

    def heat(self) -> dict[str, tuple[int, float]]:
        """By chart cell: how many mistakes, and their cost in bets."""
        rows = Heat.objects.filter(self._cover(player=self.player))
        if self.casino != EVERY_CASINO:
            rows = rows.filter(casino=self.casino)
        sums = rows.values_list("cell").annotate(Sum("mistakes"), Sum("cost"))
        return {cell: (count, cost) for cell, count, cost in sums}

    def _cover(self, **also: object) -> Q:
        """Quarter hours up to the next UTC midnight, and whole days from there."""
        if self.since is None:
            return Q(span=Span.ALL, **also)
        midnight = day_of(self.since - timedelta.resolution) + timedelta(1)
        first = Q(span=Span.QUARTER, start__gte=self.since, start__lt=midnight, **also)
        return first | Q(span=Span.DAY, start__gte=midnight, **also)

    def _rows(self, which: Q) -> list[tuple[str, datetime, Figures]]:
        rows = Totals.objects.filter(which, player=self.player, casino=self.casino)
        found = sorted(rows.values_list("span", "start", "figures"), key=lambda row: row[1])
        return [(span, start, Figures(**figures)) for span, start, figures in found]
