"""A player's rounds, newest first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import F, QuerySet

from games.models import Bet, Casino, Decision, Hand, Player, Round, Wallet
from games.models.round import HAS_OUTCOME

from .periods import Period
from .snapshot import snapshot
from .state import RoundState, rebuild

BATCH = 100
NEWEST_FIRST = ("-at", "-tie_breaker")

Listing = QuerySet[Any, Any]
"""A dictionary for each round: its id in `round_key`, its deal in `at`, and a `tie_breaker`."""


def rounds_of(player: Player, casino: Casino | None, outcome: str, period: Period) -> Listing:
    """With no casino, or an empty outcome, any will do."""
    if outcome:
        rounds = listing(hands_with(outcome), "dealt_at", "round", "round").distinct()
    else:
        rounds = listing(Bet.objects.filter(round__isnull=False), "played_at", "round", "pk")
    if casino:
        rounds = rounds.filter(casino=casino)
    return rounds.filter(period.holds("at"), player=player)


def hands_with(outcome: str) -> QuerySet[Hand]:
    # SQLite uses a partial index only for a query that repeats its condition.
    return Hand.objects.filter(HAS_OUTCOME, outcome=outcome).order_by()


def listing(rows: QuerySet[Any], time: str, round_id: str, tie_breaker: str) -> Listing:
    return rows.values(at=F(time), round_key=F(round_id), tie_breaker=F(tie_breaker))


def load_rounds(ids: Sequence[str | None]) -> list[RoundState]:
    """Joins the rows itself, so that they are freed as soon as they have been used.

    prefetch_related and select_related leave cycles, and a server collects those only rarely.
    """
    with snapshot():
        rows = Round.objects.in_bulk(ids)
        bets = list(Bet.objects.filter(round__in=ids))
        decisions = list(Decision.objects.filter(round__in=ids))
        casinos = Casino.objects.in_bulk({row.casino_id for row in rows.values()})
        wallets = Wallet.objects.in_bulk({bet.wallet_id for bet in bets})
        players = Player.objects.in_bulk({wallet.player_id for wallet in wallets.values()})
    for wallet in wallets.values():
        wallet.player = players.get(wallet.player_id)
    for row in rows.values():
        row.casino = casinos[row.casino_id]
    bets_in: dict[str | None, list[Bet]] = defaultdict(list)
    for bet in bets:
        bet.wallet = wallets[bet.wallet_id]
        bets_in[bet.round_id].append(bet)
    decisions_in: dict[str | None, list[Decision]] = defaultdict(list)
    for decision in decisions:
        decisions_in[decision.round_id].append(decision)
    return [rebuild(rows[each], bets_in[each], decisions_in[each]) for each in ids]


def load_listed(rounds: Sequence[dict[str, Any]]) -> list[RoundState]:
    return load_rounds([each["round_key"] for each in rounds])


def stream_rounds(rounds: Listing) -> Iterator[RoundState]:
    """Newest first, in constant memory. No query stays open while a slow reader takes a batch."""
    rounds = rounds.order_by(*NEWEST_FIRST)
    batch = list(rounds[:BATCH])
    while batch:
        yield from load_listed(batch)
        last = batch[-1]
        older = rounds.filter(at__lte=last["at"])
        batch = list(older.exclude(at=last["at"], tie_breaker__gte=last["tie_breaker"])[:BATCH])
