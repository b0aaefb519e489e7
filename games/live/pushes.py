"""What a socket is sent: the felt, rendered once for everyone, and each viewer's own controls."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, parse_cookie

from games.models import Player, Seat, Table
from games.selectors.public_table import TableView, table_view, you_view
from games.selectors.snapshot import snapshot
from games.selectors.state import TableState, load_table
from games.selectors.wallet import balance_of
from games.views.screen import render_controls, render_felt
from games.views.sessions import SessionStore


class Push(NamedTuple):
    version: int
    felt: str
    controls: list[str | None]
    """For each viewer; None for one whose sign-in a new password has ended."""


def admit(table_id: str, cookies: str) -> Player | None:
    """Who the cookie says is watching. Whoever knows a table's id may."""
    Table.objects.only("pk").get(pk=table_id)
    request = HttpRequest()
    request.session = SessionStore(parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME))
    return user if isinstance(user := get_user(request), Player) else None


def read(table_id: str, viewers: Sequence[Player | None]) -> Push:
    with snapshot():
        return render(load_table(table_id), balance_of, viewers)


def render(
    state: TableState, balance: Callable[[Player], int], viewers: Sequence[Player | None]
) -> Push:
    public, seats = table_view(state, None, 0), [state.seat_of(viewer) for viewer in viewers]
    rendered = {
        seat: render_controls(_seen_from(seat, state, public, balance(seat.player)), seat.player)
        if seat
        else render_controls(public, None)
        for seat in set(seats)
    }
    controls = [
        None if seat and viewer and seat.player.password != viewer.password else str(rendered[seat])
        for seat, viewer in zip(seats, viewers, strict=True)
    ]
    return Push(public.version, render_felt(public), controls)


def _seen_from(seat: Seat, state: TableState, public: TableView, balance: int) -> TableView:
    you, round_ = you_view(state, seat, balance), public.round
    if round_:
        name = seat.player.username
        seats = [replace(each, yours=True) if each.name == name else each for each in round_.seats]
        round_ = replace(round_, seats=seats)
    return replace(public, you=you, round=round_)
