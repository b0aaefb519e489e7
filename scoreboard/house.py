"""The house at a glance, for the admin's front page. Days are UTC's."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import BigIntegerField, Count, FloatField, Sum
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils import timezone

from games.models import Casino, Totals
from games.models.totals import EVERY_CASINO, Span
from games.selectors.contributions import day_of

DAYS = 14


class Day(NamedTuple):
    start: datetime
    rounds: int
    """One for each seat that was dealt in."""
    players: int


class Hold(NamedTuple):
    """What a casino has won of the players' bets, beside what its rules expect."""

    casino: Casino
    rounds: int
    bets: int
    won: int
    expected: float

    @property
    def actual_share(self) -> float:
        return self.won / self.bets

    @property
    def expected_share(self) -> float:
        return self.expected / self.bets


def _sum(
    name: str, kind: type[BigIntegerField[int, int] | FloatField[float, float]] = BigIntegerField
) -> Sum:
    return Sum(Cast(KT(f"figures__{name}"), kind()), default=0)


def recent_days() -> list[Day]:
    starts = [day_of(timezone.now()) - timedelta(days_ago) for days_ago in range(DAYS)]
    rows = Totals.objects.filter(span=Span.DAY, casino=EVERY_CASINO, start__gte=starts[-1])
    sums = rows.values_list("start").annotate(rounds=_sum("rounds"), players=Count("pk"))
    found = {row[0]: Day(*row) for row in sums}
    return [found.get(start, Day(start, 0, 0)) for start in starts]


def holds() -> list[Hold]:
    rows = Totals.objects.filter(span=Span.ALL).values_list("casino")
    sums = rows.annotate(
        rounds=_sum("rounds"),
        bets=_sum("initial_bets"),
        won=-_sum("net"),
        expected=-_sum("house_edge", FloatField),
    )
    found = {row[0]: row[1:] for row in sums}
    return [Hold(casino, *found.get(casino.pk, (0, 0, 0, 0))) for casino in Casino.objects.all()]
