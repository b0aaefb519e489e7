"""What a socket is sent: the felt, rendered once for everyone, and each viewer's own controls."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, parse_cookie

from games.models import Player, Seat, Table
from games.selectors.public_table import TableView, table_view, you_view
from games.selectors.snapshot import snapshot
from games.selectors.state import TableState, load_table
from games.selectors.wallet import balance_of
from games.services.locking import LockedTable
from games.views.screen import render_controls, render_felt
from games.views.sessions import SessionStore


def admit(table_id: str, cookies: str) -> Player | None:
    """Who the cookie says is watching. Whoever knows a table's id may."""
    Table.objects.only("pk").get(pk=table_id)
    request = HttpRequest()
    request.session = SessionStore(parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME))
    return user if isinstance(user := get_user(request), Player) else None


def render(
    table_id: str, viewers: Sequence[Player | None], committed: LockedTable | None = None
) -> tuple[str, list[str | None]]:
    """`committed` saves reading the table again. A viewer whose sign-in has ended gets None."""
    with nullcontext() if committed else snapshot():
        state = committed or load_table(table_id)
        balance = committed.wallets.balance if committed else balance_of
        public = table_view(state, None, 0)
        seats = [state.seat_of(viewer) for viewer in viewers]
        views = {s: _seen_from(s, state, public, balance(s.player)) for s in set(seats) if s}
    controls: dict[Seat | None, str] = {s: render_controls(v, s.player) for s, v in views.items()}
    if None in seats:
        controls[None] = render_controls(public, None)
    return render_felt(public), [
        None if seat and viewer and seat.player.password != viewer.password else controls[seat]
        for seat, viewer in zip(seats, viewers, strict=True)
    ]


def _seen_from(seat: Seat, state: TableState, public: TableView, balance: int) -> TableView:
    you, round_ = you_view(state, seat, balance), public.round
    if round_:
        seats = [replace(each, yours=each.name == seat.player.username) for each in round_.seats]
        round_ = replace(round_, seats=seats)
    return replace(public, you=you, round=round_)
