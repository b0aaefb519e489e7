"""Index plays as the chart's page shows them."""

from collections.abc import Sequence
from typing import NamedTuple

from games.display.amounts import signed
from games.display.coaching import LABELS
from games.engine.moves import Action
from games.strategy.book import Book
from games.strategy.chart import CELLS, UP_CARDS, rank_label
from games.strategy.counting import System
from games.strategy.indices import INSURANCE, QUESTIONS, IndexPlay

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


def hand_name(play: IndexPlay) -> str:
    return "Insurance" if play.cell == INSURANCE else CELLS[play.cell].name


def advice(play: IndexPlay) -> str:
    return f"{LABELS[play.action]} at {signed(play.true_count)} or more."


def marks_by_cell(book: Book, plays: Sequence[IndexPlay]) -> dict[str, Mark]:
    """A square has room for one index. It gets the most valuable that bears on its two cards."""
    return {
        play.cell: Mark(KEYS[play.action] + signed(play.true_count), advice(play))
        for play in reversed(plays)
        if play.cell != INSURANCE and _comes_up(play.action, book.play_in(CELLS[play.cell]))
    }


def _comes_up(action: Action, usual: Action) -> bool:
    """One who surrenders a hand is never asked whether to stand on it."""
    order = (*QUESTIONS, Action.HIT)
    return order.index(action) <= order.index(usual)


def index_list(system: System, plays: Sequence[IndexPlay]) -> IndexList:
    total_worth = sum(play.worth for play in plays)
    shares = [max(play.worth, 0) / total_worth for play in plays]
    lines = [
        Line(
            rank=rank,
            hand=hand_name(play),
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
