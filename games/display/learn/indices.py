"""Index plays as the chart's page shows them."""

from collections.abc import Sequence
from typing import NamedTuple

from games.display.amounts import signed
from games.display.coaching import LABELS
from games.strategy.chart import CELLS, UP_CARDS, rank_label
from games.strategy.counting import System
from games.strategy.indices import INSURANCE, IndexPlay

from .bars import KEYS

FIRST_TO_LEARN = 20


class Line(NamedTuple):
    rank: int
    hand: str
    action: str
    true_count: str
    share: str
    """Of what all the indices gain."""


class IndexList(NamedTuple):
    tags: list[tuple[str, str]]
    first: list[Line]
    first_share: str
    rest: list[Line]


class Mark(NamedTuple):
    label: str
    advice: str


def advice(play: IndexPlay) -> str:
    return f"{LABELS[play.action]} at {signed(play.true_count)} or more."


def marks_by_cell(plays: Sequence[IndexPlay]) -> dict[str, Mark]:
    """A square has room for one index, so it gets its most valuable."""
    return {
        play.cell: Mark(KEYS[play.action] + signed(play.true_count), advice(play))
        for play in reversed(plays)
        if play.cell != INSURANCE
    }


def index_list(system: System, plays: Sequence[IndexPlay]) -> IndexList:
    shares = [max(play.worth, 0) / sum(each.worth for each in plays) for play in plays]
    lines = [
        Line(
            rank=rank,
            hand="Insurance" if play.cell == INSURANCE else CELLS[play.cell].name,
            action=LABELS[play.action],
            true_count=signed(play.true_count),
            share=f"{share:.1%}" if share >= 0.001 else "<0.1%",
        )
        for rank, (play, share) in enumerate(zip(plays, shares, strict=True), start=1)
    ]
    return IndexList(
        tags=[(rank_label(rank), signed(system.tags[rank - 1])) for rank in UP_CARDS],
        first=lines[:FIRST_TO_LEARN],
        first_share=f"{sum(shares[:FIRST_TO_LEARN]):.0%}",
        rest=lines[FIRST_TO_LEARN:],
    )
