"""A result taken apart: result = house edge + decisions + luck."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import (
    Count,
    Exists,
    OuterRef,
    Q,
    QuerySet,
    Sum,
)

from games.models import Bet, Casino, Player, Round, Shoe, Totals
from games.models.totals import EVERY_CASINO
from games.selectors.periods import Period
from games.selectors.plans import unindexed
from games.selectors.snapshot import snapshot

# Each part of a review, and the figure of the running totals that holds it.
FIGURES = {
    "rounds": "rounds",
    "bets": "initial_bets",
    "result": "net",
    "edge": "house_edge",
    "decisions": "decisions_value",
}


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


@dataclass(frozen=True)
class Play:
    """The bets that a player was dealt in a period, at one casino or at any."""

    player: Player
    casino: Casino | None
    period: Period

    def bets(self) -> QuerySet[Bet]:
        return self.player.bets.filter(self._at_casino(), self.period.holds("played_at"))

    def among(self, bets: QuerySet[Bet]) -> QuerySet[Bet]:
        """Those of these bets that are its own. The database still finds them by their index."""
        chosen = self._at_casino() & self.period.holds("played_at")
        return bets.filter(unindexed(chosen & Q(player=self.player)))

    def in_shoe(self, shoe: str | None) -> QuerySet[Bet]:
        return self.among(Bet.objects.filter(round__in=Round.objects.filter(shoe=shoe or "")))

    def review(self) -> Review:
        """What `review_of(self.bets())` gives, without reading every bet.

        The running totals count a round when it is settled. A review counts it when it was dealt,
        and only once the coach has seen it. The few bets for which that differs are put right.
        """
        with snapshot():
            sums = self._totals()
            sums.subtract(_sums(self._settled_but_unreviewed()))
            if not self.period.is_all_time:
                dealt = self.period.holds("played_at")
                settled = self.period.holds("carried_to")
                sums.update(_sums(self._carried(dealt & ~settled)))
                sums.subtract(_sums(self._carried(settled & ~dealt)))
        return _rounded(sums)

    def _totals(self) -> Counter[str]:
        casino = self.casino.pk if self.casino else EVERY_CASINO
        rows = Totals.objects.filter(self.period.buckets(player=self.player, casino=casino))
        sums: Counter[str] = Counter()
        for figures in rows.values_list("figures", flat=True):
            for part, figure in FIGURES.items():
                sums[part] += figures.get(figure, 0)
        return sums

    def _settled_but_unreviewed(self) -> QuerySet[Bet]:
        bets = self.player.bets.filter(expected_net=None, round__isnull=False)
        settled = Q(net__isnull=False) & self.period.holds("round__settled_at")
        return bets.filter(unindexed(settled & self._at_casino()))

    def _carried(self, which: Q) -> QuerySet[Bet]:
        bets = self.player.bets.filter(carried_to__isnull=False)
        return bets.filter(unindexed(which & self._at_casino()))

    def _at_casino(self) -> Q:
        return Q(casino=self.casino) if self.casino else Q()


def review_of(bets: QuerySet[Bet]) -> Review:
    """Reads each of the bets, so it is for a few, such as a shoe's."""
    return _rounded(_sums(bets.filter(expected_net__isnull=False)))


def last_shoe(player: Player, table: str) -> str | None:
    """The last shoe at this table in which the player has a reviewed round."""
    reviewed = Q(player=player, expected_net__isnull=False)
    bets = Bet.objects.filter(unindexed(reviewed), round=OuterRef("pk"))
    rounds = Round.objects.filter(Exists(bets), shoe=OuterRef("pk"))
    shoes = Shoe.objects.filter(Exists(rounds), table=table).order_by("number")
    return shoes.values_list("pk", flat=True).last()


def _sums(bets: QuerySet[Bet]) -> dict[str, Any]:
    return bets.aggregate(
        rounds=Count("pk"),
        bets=Sum("amount", default=0),
        result=Sum("net", default=0),
        edge=Sum("expected_net", default=0),
        decisions=Sum("decision_value", default=0),
    )


def _rounded(sums: Mapping[str, float]) -> Review:
    return Review(**{part: round(sums[part]) for part in FIGURES})
