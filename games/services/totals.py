from collections.abc import Iterator
from datetime import datetime

from games.models import Heat, Standing, Totals, rows
from games.models.rows import Query
from games.models.totals import EVERY_CASINO
from games.selectors.figures import Entry, Figures

_SAMPLE_DAYS = [datetime.fromisoformat(f"2000-01-0{day}T00:00Z") for day in (1, 2, 3)]
_TOTALS = Query(
    lambda *given: (
        Totals.objects.filter(player=given[0])
        .filter(casino__in=given[1:3])
        .filter(span__in=given[3:6])
        .filter(start__in=given[6:])
    ),
    *(1, 2, 3, "a", "b", "c", *_SAMPLE_DAYS),
)


def book(entries: list[Entry]) -> None:
    """Adds a round's bets to the running totals. Call it with their players' wallets locked."""
    rows.upsert([row for each in entries for row in _with(each)], Totals.KEY, ("figures",))
    rows.add([row for each in entries for row in each.standings()], Standing.KEY, Standing.SUMS)
    rows.add([row for each in entries for row in each.heat()], Heat.KEY, Heat.SUMS)


def _with(entry: Entry) -> Iterator[Totals]:
    player, (spans, starts) = entry.bet.player_id, zip(*entry.spans(), strict=True)
    found = _TOTALS(player, EVERY_CASINO, entry.bet.casino_id, *spans, *starts)
    stored = {(row.casino, row.span, row.start): row for row in found}
    for key in entry.buckets():
        row = stored.get(key) or Totals.of(player, key, {})
        figures = Figures(**row.figures)
        figures.add(entry.figures)
        row.figures = figures.as_json()
        yield row
