"""A player's statistics for a period, read from the running totals."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q, Sum

from games.models import Casino, Heat, Player, Totals
from games.models.figures import Figures
from games.models.totals import ALL_TIME, EVERY_CASINO, Span
from games.selectors.periods import Period
from games.selectors.snapshot import snapshot

SPAN_LENGTHS = {Span.QUARTER: timedelta(minutes=15), Span.DAY: timedelta(1)}
MAX_POINTS = 200
# A stretch with more than this share of the rounds would draw as a long straight line.
BUSY_SHARE = 1 / 15
# Up to FEW_ROUNDS are always read one by one. Up to MOST_ROUNDS are, if a quarter hour is busy.
FEW_ROUNDS = 1000
MOST_ROUNDS = 20_000


@dataclass(frozen=True)
class Stretch:
    """A length of time, and the figures of the rounds played in it."""

    start: datetime
    end: datetime
    figures: Figures

    @property
    def length(self) -> timedelta:
        return self.end - self.start


@dataclass(frozen=True)
class Selection:
    """One player's rounds, narrowed by casino and by time."""

    player: Player
    casino: int
    period: Period

    @classmethod
    def of(cls, player: Player, casino: Casino | None, period: Period) -> "Selection":
        return cls(player, casino.pk if casino else EVERY_CASINO, period)

    def figures(self) -> Figures:
        total = Figures()
        for _, _, figures in self._rows(self.period.buckets()):
            total.add(figures)
        return total

    def stretches(self) -> list[Stretch]:
        """The days in order, with each busy day replaced by its quarter hours."""
        days = Q(span=Span.DAY) if self.period.is_all_time else self.period.buckets()
        with snapshot():
            stretches = self._stretches(days)
            busy_days = [each for each in _busy(stretches) if each.length == SPAN_LENGTHS[Span.DAY]]
            if not busy_days:
                return stretches
            within = Q()
            for day in busy_days:
                within |= Q(span=Span.QUARTER, start__gte=day.start, start__lt=day.end)
            quarters = self._stretches(within)
        others = [each for each in stretches if each not in busy_days]
        return sorted(others + quarters, key=lambda each: each.start)

    def money_stretches(self, stretches: list[Stretch]) -> list[Stretch]:
        """These stretches, or finer ones from the rounds themselves where that is cheap enough."""
        rounds = sum(each.figures.rounds for each in stretches)
        if rounds <= FEW_ROUNDS or (rounds <= MOST_ROUNDS and _busy(stretches)):
            return self._from_rounds(rounds)
        return stretches

    def _from_rounds(self, rounds: int) -> list[Stretch]:
        settled = Period(self.period.since or ALL_TIME, self.period.until)
        # The second condition follows from the first, and lets the database skip later rounds.
        dealt = Period(until=self.period.until)
        bets = self.player.bets.filter(settled.holds("round__settled_at"), dealt.holds("played_at"))
        if self.casino != EVERY_CASINO:
            bets = bets.filter(casino=self.casino)
        columns = ("round__settled_at", "net", "expected_net", "decision_value")
        # The limit lets the database stop reading at the start of the period.
        newest = bets.order_by("-played_at", "-pk").values_list(*columns)[:rounds]
        rows = sorted(newest, key=lambda row: row[0])
        size = math.ceil(len(rows) / MAX_POINTS) or 1
        stretches = []
        for first in range(0, len(rows), size):
            times, nets, expected_nets, decision_values = zip(
                *rows[first : first + size], strict=True
            )
            figures = Figures(
                rounds=len(times),
                net=sum(nets),
                house_edge=sum(edge or 0 for edge in expected_nets),
                decisions_value=sum(decision_values),
            )
            stretches.append(Stretch(times[0], times[-1], figures))
        return stretches

    def heat(self) -> dict[str, tuple[int, float]]:
        """By chart cell: how many mistakes, and their cost in bets."""
        rows = Heat.objects.filter(self.period.buckets(player=self.player))
        if self.casino != EVERY_CASINO:
            rows = rows.filter(casino=self.casino)
        sums = rows.values_list("cell").annotate(Sum("mistakes"), Sum("cost"))
        return {cell: (count, cost) for cell, count, cost in sums}

    def _stretches(self, condition: Q) -> list[Stretch]:
        return [
            Stretch(start, start + SPAN_LENGTHS[Span(span)], figures)
            for span, start, figures in self._rows(condition)
        ]

    def _rows(self, condition: Q) -> list[tuple[str, datetime, Figures]]:
        rows = Totals.objects.filter(condition, player=self.player, casino=self.casino)
        found = sorted(rows.values_list("span", "start", "figures"), key=lambda row: row[1])
        return [(span, start, Figures.from_json(figures)) for span, start, figures in found]


def _busy(stretches: list[Stretch]) -> list[Stretch]:
    rounds = sum(each.figures.rounds for each in stretches)
    return [each for each in stretches if each.figures.rounds > BUSY_SHARE * rounds]
