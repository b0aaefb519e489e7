"""One player's running totals, added up again from their rounds, and compared with those stored."""

from collections.abc import Iterable, Iterator
from typing import Any

from games.models import Heat, Player, Standing
from games.models.figures import Figures

from .contributions import BucketKey, Contribution, contribution_of_cards, contribution_of_decisions
from .history import load_rounds

CHUNK = 500
Sums = dict[Any, dict[str, float]]


class Recount:
    """Adds up contributions in the order they were settled."""

    def __init__(self) -> None:
        self.totals: dict[BucketKey, Figures] = {}
        self.standings: dict[tuple[Any, ...], Standing] = {}
        self.heat: dict[tuple[Any, ...], Heat] = {}

    def add(self, contribution: Contribution) -> None:
        for key in contribution.buckets():
            if key not in self.totals:
                self.totals[key] = Figures()
            self.totals[key].add(contribution.figures)
        for standing in contribution.standings():
            _sum_into(self.standings, standing)
        for heat in contribution.heat():
            _sum_into(self.heat, heat)


def _key_of(row: Standing | Heat) -> tuple[Any, ...]:
    return tuple(getattr(row, name) for name in row.KEY if name != "player")


def _sum_into(rows: dict[tuple[Any, ...], Any], row: Standing | Heat) -> None:
    total = rows.setdefault(_key_of(row), row)
    if total is not row:
        for name in row.SUMS:
            setattr(total, name, getattr(total, name) + getattr(row, name))


def totals_that_differ(player: Player) -> Iterator[str]:
    recount = _recount(player)
    rows = player.totals_set.iterator(CHUNK)
    stored = {(row.casino, row.span, row.start): row.figures for row in rows}
    counted = {key: figures.as_json() for key, figures in recount.totals.items()}
    if _differ(stored, counted):
        yield "totals"
    if _differ(_sums(player.standing_set.all()), _sums(recount.standings.values())):
        yield "standings"
    if _differ(_sums(player.heat_set.all()), _sums(recount.heat.values())):
        yield "mistakes"


def _recount(player: Player) -> Recount:
    recount = Recount()
    bets = player.bets.filter(round__settled_at__isnull=False)
    round_ids = list(bets.order_by("round__settled_at", "pk").values_list("round", flat=True))
    for start in range(0, len(round_ids), CHUNK):
        for state in load_rounds(round_ids[start : start + CHUNK]):
            index = [bet.player_id for bet in state.bets].index(player.pk)
            bet = state.bets[index]
            recount.add(contribution_of_cards(state, index))
            if bet.expected_net is not None:
                edge = bet.expected_net / (bet.amount or 1)
                recount.add(contribution_of_decisions(state, index, edge))
    return recount


def _sums(rows: Iterable[Standing | Heat]) -> Sums:
    return {_key_of(row): {name: getattr(row, name) for name in row.SUMS} for row in rows}


def _differ(stored: Sums, counted: Sums) -> bool:
    if stored.keys() != counted.keys():
        return True
    for key, figures in counted.items():
        for name in figures.keys() | stored[key].keys():
            if not _agree(figures.get(name, 0), stored[key].get(name, 0)):
                return True
    return False


def _agree(counted: float, stored: float) -> bool:
    """Counts and cents are exact. Expected values depend a little on the order of their sums."""
    allowed = 1e-6
    if isinstance(counted, float):
        allowed += 1e-9 * abs(counted)
    return abs(counted - stored) <= allowed
