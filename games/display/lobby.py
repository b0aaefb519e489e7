"""What the lobby says about tables and about rounds that were left."""

from typing import NamedTuple

from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import get_text_list

from games.engine.money import format_money
from games.models import Bet, Player, Table
from games.selectors.departures import DepartureView
from games.selectors.lobby import Lobby
from games.selectors.matches.listing import ListedMatch
from games.selectors.public.labels import labels_at

from .departures import departure_in_words
from .matches.listing import match_line


class News(NamedTuple):
    text: str
    link: str = ""
    label: str = ""
    resumes_at: str = ""
    """The casino's name, if the link leads back to a round of the player's own."""
    unsettled_round: str | None = None


def news(lobby: Lobby) -> list[News]:
    """Rounds that wait for the player come first."""
    return [
        *map(_open_round, lobby.open_bets),
        *map(_match, lobby.matches),
        *map(_departure, lobby.departures),
    ]


def _open_round(bet: Bet) -> News:
    stake = f", with a bet of {format_money(bet.amount)}" if bet.amount else ""
    text = f"You have a round open at {bet.casino.name}{stake}."
    link = reverse("table", args=[bet.table_id])
    return News(text, link, "Resume", bet.casino.name)


def _match(match: ListedMatch) -> News:
    line = match_line(match)
    text = f"{line.title}: {line.stage.lower()}."
    return News(text, line.link, line.label, match.game.name if match.has_rounds_to_play else "")


def _departure(departure: DepartureView) -> News:
    text = departure_in_words(departure)
    if departure.unsettled:
        link = reverse("table", args=[departure.table])
        return News(text, link, "Watch", unsettled_round=departure.round)
    if departure.round:
        return News(text, reverse("round", args=[departure.round]), "See the round")
    return News(text)


def company(table: Table, viewer: Player | None) -> SafeString:
    """Who sits at a table whose seats have been prefetched, as in "You, Ada and 2 computers"."""
    seats = list(table.seats.all())
    labels = labels_at(seats, [])
    people = [seat for seat in seats if seat.player_id]
    viewer_id = viewer.pk if viewer else None
    names = [labels[seat.wallet_id] for seat in people if seat.player_id != viewer_id]
    if len(names) < len(people):
        names.insert(0, "You")
    computers = len(seats) - len(people)
    if computers:
        names.append(f"{computers} computer{pluralize(computers)}")
    if names == ["You"]:
        return escape("Just you")
    # A name that is written from right to left must not reorder its neighbours.
    isolated = [format_html("<bdi>{}</bdi>", name) for name in names]
    return mark_safe(get_text_list(list(isolated), "and"))


def seats_taken(table: Table) -> list[bool]:
    """For each seat, whether a person has it. A computer's counts as free, since it gives way."""
    people = _people_at(table)
    return [number < people for number in range(table.seat_count)]


def free_seats(table: Table) -> str:
    if table.seat_count == 1:
        return "Solo"
    return f"{table.seat_count - _people_at(table)} of {table.seat_count} seats free"


def room_for_a_newcomer(table: Table) -> str:
    """A table that is full of people is listed only while one of them is idle."""
    is_full = _people_at(table) == table.seat_count
    return "An idle player’s seat is free" if is_full else free_seats(table)


def _people_at(table: Table) -> int:
    return sum(seat.player_id is not None for seat in table.seats.all())
