"""A waiting room, beyond the list of who is in."""

from typing import NamedTuple

from games.engine.rules import MAX_SEATS
from games.selectors.matches.standings import MatchView

# Beyond this many, only the host follows each arrival: it would redraw everybody's page.
CROWD = 40


class Room(NamedTuple):
    computers: int
    free_seats: int
    """At a table match."""
    takes_a_computer: bool
    unlisted: int
    """How many more have entered than the list holds."""
    is_crowded: bool
    """Whether the viewer gets no list of who is in."""
    obstacle: str
    """What keeps the host from starting, if anything does."""


def room(match: MatchView) -> Room:
    computers = sum(each.is_computer for each in match.standings)
    free_seats = 0 if match.is_duplicate else MAX_SEATS - match.entrants
    return Room(
        computers=computers,
        free_seats=free_seats,
        takes_a_computer=free_seats > 0 and computers < MAX_SEATS - 1,
        unlisted=match.entrants - len(match.standings),
        is_crowded=match.entrants > CROWD and not match.is_host,
        obstacle=_obstacle(match, computers),
    )


def _obstacle(match: MatchView, computers: int) -> str:
    if match.is_duplicate:
        return ""
    if match.entrants == computers:
        return "It needs a person before it can start. Play too, or invite a friend."
    if match.entrants < 2:
        return "It takes two to start. Invite a friend, or add a computer."
    return ""
