"""Phrases that any page about a match may use."""

import math

from django.template.defaultfilters import pluralize

from games.models import Match
from games.selectors.matches.standings import MatchView

FASTEST_POLL_SECONDS = 2
SLOWEST_POLL_SECONDS = 20
POLLS_A_SECOND = 40


def why_closed(match: MatchView) -> str:
    """Why somebody who has not entered cannot."""
    if match.has_ended:
        return "This match is over."
    if match.state == Match.State.RUNNING and not match.is_duplicate:
        return "This match has started, so nobody else can join it. You can watch."
    full = f"This match is full: it takes {match.entrants} players."
    if any(each.is_computer for each in match.standings):
        return f"{full} Its host can make room by removing a computer."
    return full


def rounds_played(match: MatchView) -> int:
    """At a table match's table."""
    return max((each.rounds for each in match.standings), default=0)


def duration_in_words(hours: float) -> str:
    if hours % 24 == 0:
        count, unit = hours / 24, "day"
    elif hours >= 1:
        count, unit = round(hours, 1), "hour"
    else:
        count, unit = math.ceil(hours * 60), "minute"
    return f"{count:g} {unit}{pluralize(count)}"


def spaced_code(code: str) -> str:
    """In two halves, as one reads it out."""
    half = len(code) // 2
    return f"{code[:half]} {code[half:]}"


def poll_seconds(match: MatchView) -> int:
    """A larger field asks less often, so that all its pages together stay a light load."""
    seconds = match.entrants // POLLS_A_SECOND
    return min(max(seconds, FASTEST_POLL_SECONDS), SLOWEST_POLL_SECONDS)
