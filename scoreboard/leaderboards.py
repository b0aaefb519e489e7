"""Registered players who have not opted out, by skill or by winnings. Equal values share a rank."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.models import Bet, Player, Standing
from games.models.totals import ALL_TIME
from games.selectors.contributions import week_of
from games.selectors.plans import unindexed
from games.selectors.snapshot import snapshot

TOP = 50
MIN_DECISIONS = 100
# A round that is open for longer than this counts as abandoned, and not as played slowly.
LEFT_OPEN_AFTER = timedelta(minutes=5)


@dataclass(frozen=True)
class Place:
    rank: int
    name: str
    value: float
    is_yours: bool


@dataclass(frozen=True)
class Choice:
    """Which board, for which period, and who is on it."""

    board: str
    period: str
    bots: bool
    min_rounds: int

    @property
    def start(self) -> datetime:
        return week_of(timezone.now()) if self.period == "week" else ALL_TIME


@dataclass(frozen=True)
class Leaderboard(Choice):
    results: list[Place]
    you: Place | None
    rounds_needed: int
    decisions_needed: int
    open_rounds: int
    """How many of the viewer's unfinished rounds count against them."""


def read_leaderboard(choice: Choice, viewer: Player | None) -> Leaderboard:
    standings = Standing.objects.filter(start=choice.start, by_bot=choice.bots)
    ranked = _ranked(standings, choice)
    sign = 1 if choice.board == "skill" else -1
    rows = ranked.order_by("sort_key", "player__username").values_list(
        "player", "player__username", "sort_key"
    )
    with snapshot():
        results: list[Place] = []
        for number, (player_id, name, sort_key) in enumerate(rows[:TOP], start=1):
            tied = results and results[-1].value == sign * sort_key
            rank = results[-1].rank if tied else number
            is_yours = viewer is not None and player_id == viewer.pk
            results.append(Place(rank, name, sign * sort_key, is_yours))
        you = None
        own = Standing()
        open_rounds = 0
        if viewer:
            own = standings.filter(player=viewer).first() or own
            open_rounds = _open_bets(choice).filter(player=viewer).count()
            for _, name, sort_key in rows.filter(player=viewer):
                ahead = ranked.filter(sort_key__lt=sort_key).count()
                you = Place(ahead + 1, name, sign * sort_key, is_yours=True)
    return Leaderboard(
        **vars(choice),
        results=results,
        you=you,
        rounds_needed=max(0, choice.min_rounds - own.rounds),
        decisions_needed=max(0, MIN_DECISIONS - own.decisions),
        open_rounds=open_rounds,
    )


def _ranked(standings: QuerySet[Standing], choice: Choice) -> QuerySet[Any]:
    """The standings that qualify, each with a `sort_key`. The lowest ranks first."""
    entered = standings.filter(
        player__is_guest=False,
        player__is_ranked=True,
        player__is_active=True,
        rounds__gte=choice.min_rounds,
    )
    open_bets = _open_bets(choice).filter(player=OuterRef("player")).values("player")
    if choice.board == "skill":
        # An abandoned round costs a whole bet, because its real cost would reveal the best play.
        left_open = Subquery(open_bets.annotate(count=Count("pk")).values("count"))
        given_up = F("given_up") + Coalesce(left_open, 0)
        enough = entered.filter(decisions__gte=MIN_DECISIONS)
        return enough.annotate(sort_key=given_up * 100 / F("decisions"))
    # The ledger has the doubles, splits and insurance too, as negative amounts.
    staked = Subquery(open_bets.annotate(staked=-Sum("entries__amount")).values("staked"))
    return entered.filter(rounds__gt=0).annotate(sort_key=Coalesce(staked, 0) - F("winnings"))


def _open_bets(choice: Choice) -> QuerySet[Bet]:
    """The unsettled bets that will count on this board. Meanwhile they count as lost."""
    counts = Q(amount__gt=0, placed_by_bot=choice.bots, played_at__gte=choice.start)
    if choice.board == "skill":
        long_ago = timezone.now() - LEFT_OPEN_AFTER
        counts &= Q(round__isnull=False, hinted=False, played_at__lt=long_ago)
    unsettled = Bet.objects.order_by().filter(net=None)
    return unsettled.filter(unindexed(counts), table__custom_rules__isnull=True)
