"""A duplicate match's standings and an entrant's score, in words."""

from typing import NamedTuple

from django.template.defaultfilters import pluralize

from games.selectors.matches.rounds import PlayedRound
from games.selectors.matches.standings import MatchView, StandingView

SMALLEST_SHOWN = 0.001
LOOKS_A_SECOND = 5
LEAST_SECONDS_BETWEEN_LOOKS = 3


class Ranking(NamedTuple):
    title: str
    rows: list[StandingView]


def rankings(standings: list[StandingView]) -> list[Ranking]:
    """People and bots apart, leaving out a kind that has nobody."""
    people = Ranking("People", [row for row in standings if not row.bot])
    bots = Ranking("Bots", [row for row in standings if row.bot])
    return [each for each in (people, bots) if each.rows]


def bets(given_up: float) -> str:
    """Only flawless play shows as 0."""
    if not given_up:
        return "0"
    return f"{given_up:.3f}" if given_up >= SMALLEST_SHOWN else f"<{SMALLEST_SHOWN}"


def ordinal(rank: int) -> str:
    is_teen = rank % 100 in (11, 12, 13)
    suffix = "th" if is_teen else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    return f"{rank:,}{suffix}"


def rounds_right(rounds: list[PlayedRound]) -> int:
    return sum(played.is_right for played in rounds)


def how_many_finished(match: MatchView) -> str:
    if not match.entrants:
        return "Nobody has joined"
    players = f"{match.entrants:,} player{pluralize(match.entrants)}"
    return f"{match.entrants_done:,} of {players} finished"


def seconds_between_looks(match: MatchView) -> int:
    """While a field plays, every poll finds a change and replays its viewer's rounds."""
    return max(match.entrants // LOOKS_A_SECOND, LEAST_SECONDS_BETWEEN_LOOKS)
