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


def book(entry: Entry) -> None:
    """Adds a bet to the running totals. Call it with the player's wallet locked."""
    player, (spans, starts) = entry.bet.player_id, zip(*entry.spans(), strict=True)
    found = _TOTALS(player, EVERY_CASINO, entry.bet.casino_id, *spans, *starts)
    stored = {(row.casino, row.span, row.start): row.figures for row in found}
    changed = []
    for key in entry.buckets():
        figures = Figures(**stored.get(key, {}))
        figures.add(entry.figures)
        changed.append(Totals.of(player, key, figures.as_json()))
    rows.upsert(changed, Totals.KEY, ("figures",))
    rows.add(entry.standings(), Standing.KEY, Standing.SUMS)
    rows.add(entry.heat(), Heat.KEY, Heat.SUMS)
