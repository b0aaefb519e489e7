"""What fits on a projector: two columns of the leaders."""

import math
from typing import NamedTuple

from games.selectors.matches.entrants import ON_THE_BOARD
from games.selectors.matches.standings import MatchView, StandingView

from .scores import Ranking, rankings

MOST_IN_ONE_COLUMN = 8
MOST_BOTS_BESIDE_PEOPLE = 5


class Board(NamedTuple):
    columns: list[list[Ranking]]
    left_out: int


def board_of(match: MatchView) -> Board:
    rows = _leaders(match.standings)
    in_first = len(rows) if len(rows) <= MOST_IN_ONE_COLUMN else math.ceil(len(rows) / 2)
    columns = [rankings(part) for part in (rows[:in_first], rows[in_first:]) if part]
    return Board(columns, left_out=match.entrants - len(rows))


def latest_arrivals(match: MatchView) -> list[StandingView]:
    """The newest come first, so that whoever has just joined finds their name."""
    return sorted(match.standings, key=lambda row: -row.number)[:ON_THE_BOARD]


def _leaders(standings: list[StandingView]) -> list[StandingView]:
    """The best people and then the best bots. Neither kind can crowd the other out."""
    people = [row for row in standings if not row.bot]
    bots = [row for row in standings if row.bot]
    kept_for_bots = min(len(bots), MOST_BOTS_BESIDE_PEOPLE)
    shown_people = people[: ON_THE_BOARD - kept_for_bots]
    return shown_people + bots[: ON_THE_BOARD - len(shown_people)]
