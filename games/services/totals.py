"""Keeps the running totals, the standings and the heat map."""

from datetime import UTC, datetime

from django.db.models import QuerySet

from games.models import Heat, Standing, Totals, compiled_sql
from games.models.compiled_sql import Query
from games.models.figures import Figures
from games.models.totals import EVERY_CASINO, Span
from games.selectors.contributions import BucketKey, Contribution


def _rows_for_a_bet(player_id: int, *keys: object) -> QuerySet[Totals]:
    """The keys are two casinos, three spans, and the start of each span."""
    casinos = keys[:2]
    spans = keys[2:5]
    starts = keys[5:]
    rows = Totals.objects.filter(player=player_id).filter(casino__in=casinos)
    return rows.filter(span__in=spans).filter(start__in=starts)


# The samples need only the right types, and to differ from each other.
_SAMPLE_CASINOS = (2, 3)
_SAMPLE_STARTS = [datetime(2000, 1, day, tzinfo=UTC) for day in (1, 2, 3)]
_TOTALS = Query(_rows_for_a_bet, 1, *_SAMPLE_CASINOS, *Span.values, *_SAMPLE_STARTS)


def record(contributions: list[Contribution]) -> None:
    """Adds bets to their players' totals, in this order. Call it with their wallets locked."""
    totals: dict[int, dict[BucketKey, Figures]] = {}
    standings: list[Standing] = []
    heat: list[Heat] = []
    for contribution in contributions:
        player_id = contribution.bet.player_id
        if player_id is not None:  # Its wallet is counted.
            _add_to(totals.setdefault(player_id, {}), contribution)
            standings += contribution.standings()
            heat += contribution.heat()
    rows = [
        Totals.of(player_id, key, figures)
        for player_id, buckets in totals.items()
        for key, figures in buckets.items()
    ]
    compiled_sql.upsert(rows, Totals.KEY, ("figures",))
    compiled_sql.add(standings, Standing.KEY, Standing.SUMS)
    compiled_sql.add(heat, Heat.KEY, Heat.SUMS)


def _add_to(buckets: dict[BucketKey, Figures], contribution: Contribution) -> None:
    """`buckets` are one player's. Those that it lacks are read from the database first."""
    keys = contribution.buckets()
    missing = [key for key in keys if key not in buckets]
    if missing:
        bet = contribution.bet
        spans, starts = zip(*contribution.spans(), strict=True)
        found = _TOTALS(bet.player_id, EVERY_CASINO, bet.casino_id, *spans, *starts)
        stored = {(row.casino, row.span, row.start): row.figures for row in found}
        for key in missing:
            buckets[key] = Figures.from_json(stored.get(key, {}))
    for key in keys:
        buckets[key].add(contribution.figures)
