"""Which of a match's entrants a list of standings holds."""

from collections.abc import Callable

from django.db.models import QuerySet

from games.models import Entrant, Match
from games.selectors.match_state import best_first

LISTED = 100
ON_THE_BOARD = 30

Selection = Callable[[Match], list[Entrant]]
"""Within each kind, people and bots, it leaves out nobody who ranks above one that it gives."""


def everyone(match: Match) -> list[Entrant]:
    return list(_in_order(match))


def leaders(match: Match) -> list[Entrant]:
    return list(_in_order(match)[:LISTED])


def for_the_board(match: Match) -> list[Entrant]:
    """The best of each kind, because the best people may all stand below the bots.

    Before the start it is everyone, because the board then shows the latest to join.
    """
    if match.started_at is None:
        return everyone(match)
    ranked_first = _in_order(match).order_by("-is_ranked", *best_first(match))
    people = ranked_first.filter(is_bot=False)[:ON_THE_BOARD]
    bots = ranked_first.filter(is_bot=True)[:ON_THE_BOARD]
    return [*people, *bots]


def _in_order(match: Match) -> QuerySet[Entrant]:
    return match.entrants.select_related("player").order_by(*best_first(match))
