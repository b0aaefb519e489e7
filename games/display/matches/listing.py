"""A player's own matches, a line each."""

from typing import NamedTuple

from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import dateformat

from games.models import Match
from games.selectors.matches.listing import ListedMatch


class MatchLine(NamedTuple):
    title: str
    stage: str
    link: str
    label: str
    """The words on the link."""


def unfinished_first(matches: list[ListedMatch]) -> list[ListedMatch]:
    return sorted(matches, key=lambda match: match.state == Match.State.FINISHED)


def match_line(match: ListedMatch) -> MatchLine:
    title = _title(match)
    page = reverse("match", args=[match.id])
    if match.state == Match.State.OPEN:
        return MatchLine(title, "Waiting to start", page, "Open")
    if not match.was_started:
        return MatchLine(title, "Called off", page, "Open")
    if match.state == Match.State.FINISHED:
        return MatchLine(title, "Finished", page, "Results")
    if match.rounds_played is None:
        return MatchLine(title, "In play", page, "Open")
    stage = f"{match.rounds_played} of {match.rounds} round{pluralize(match.rounds)} played"
    if match.has_rounds_to_play:
        return MatchLine(title, stage, reverse("table", args=[match.table]), "Resume")
    return MatchLine(title, stage, page, "Standings")


def _title(match: ListedMatch) -> str:
    if match.day:
        return f"The daily of {dateformat.format(match.day, 'j F')}"
    return f"{match.format.capitalize()} match at {match.game.name}"
