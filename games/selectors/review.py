"""A result taken apart: result = house edge + decisions + luck."""

from dataclasses import dataclass

from django.db.models import Count, QuerySet, Sum

from games.models import Bet


@dataclass(frozen=True)
class Review:
    rounds: int
    bets: int
    result: int
    edge: int
    decisions: int

    @property
    def luck(self) -> int:
        return self.result - self.edge - self.decisions


def review_of(bets: QuerySet[Bet]) -> Review:
    sums = bets.filter(expected__isnull=False).aggregate(
        rounds=Count("pk"),
        bets=Sum("amount", default=0),
        result=Sum("net", default=0),
        edge=Sum("expected", default=0),
        decisions=Sum("decided", default=0),
    )
    return Review(**{name: round(value) for name, value in sums.items()})
