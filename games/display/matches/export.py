"""A finished duplicate match as a spreadsheet, with a row for each round of each entrant."""

from collections.abc import Iterable, Iterator

from django.http import StreamingHttpResponse

from games.display.exports import PLAY_COLUMNS, csv_download, in_dollars, play_cells
from games.display.spreadsheet import as_text_cell
from games.selectors.matches.rounds import EntrantsRounds, PlayedRound
from games.selectors.matches.standings import StandingView

ENTRANT_COLUMNS = ("rank", "player", "bot", "rounds_played", "total_given_up")
ROUND_COLUMNS = (
    "round",
    *PLAY_COLUMNS,
    "best_actions",
    "action_costs",
    "left_open",
    "given_up",
    "bet",
    "net",
)


def as_csv(entrants: Iterable[EntrantsRounds]) -> StreamingHttpResponse:
    return csv_download(ENTRANT_COLUMNS + ROUND_COLUMNS, _rows(entrants), "match.csv")


def _rows(entrants: Iterable[EntrantsRounds]) -> Iterator[list[object]]:
    """Whoever entered and never played still has a row."""
    for standing, rounds in entrants:
        entrant = _entrant_cells(standing)
        for played in rounds:
            yield entrant + _round_cells(played)
        if not rounds:
            yield [*entrant, *[""] * len(ROUND_COLUMNS)]


def _entrant_cells(standing: StandingView) -> list[object]:
    return [
        standing.rank or "",
        as_text_cell(standing.label),
        "yes" if standing.bot else "no",
        standing.rounds,
        _in_bets(standing.given_up),
    ]


def _round_cells(played: PlayedRound) -> list[object]:
    [seat] = played.round.seats
    grades = [action.grade for action in played.round.actions if action.grade]
    return [
        played.number,
        *play_cells(played.round, seat),
        " ".join(grade.best for grade in grades),
        " | ".join(_in_bets(grade.cost) for grade in grades),
        "yes" if played.was_left_open else "no",
        _in_bets(played.given_up),
        in_dollars(seat.bet),
        in_dollars(played.net),
    ]


def _in_bets(cost: float) -> str:
    return f"{cost:.6f}"
