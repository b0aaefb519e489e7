"""What a socket is sent: the felt, rendered once for everyone, and each viewer's own controls."""

from collections.abc import Sequence
from dataclasses import replace

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, parse_cookie

from games.models import Player, Table
from games.selectors.public_table import TableView, table_view, you_view
from games.selectors.snapshot import snapshot
from games.selectors.state import TableState, load_table
from games.selectors.wallet import balance_of
from games.views.screen import render_controls, render_felt
from games.views.sessions import SessionStore


def admit(table_id: str, cookies: str) -> Player | None:
    """Who the cookie says is watching. Whoever knows a table's id may."""
    Table.objects.only("pk").get(pk=table_id)
    request = HttpRequest()
    request.session = SessionStore(parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME))
    return user if isinstance(user := get_user(request), Player) else None


def render(table_id: str, viewers: Sequence[Player | None]) -> tuple[str, list[str]]:
    with snapshot():
        state = load_table(table_id)
        public = table_view(state, None, 0)
        seated = [_still_signed_in(viewer, state) for viewer in viewers]
        views = {viewer: _seen_by(viewer, state, public) for viewer in set(seated)}
    controls = {viewer: render_controls(view, viewer) for viewer, view in views.items()}
    return render_felt(public), [controls[viewer] for viewer in seated]


def _still_signed_in(viewer: Player | None, state: TableState) -> Player | None:
    """A new password ends a sign-in, and its socket is then a watcher's."""
    seat = state.seat_of(viewer)
    return seat.player if viewer and seat and seat.player.password == viewer.password else None


def _seen_by(viewer: Player | None, state: TableState, public: TableView) -> TableView:
    if (seat := state.seat_of(viewer)) is None:
        return public
    you, round_ = you_view(state, seat, balance_of(viewer)), public.round
    if round_:
        seats = [replace(each, yours=each.name == seat.player.username) for each in round_.seats]
        round_ = replace(round_, seats=seats)
    return replace(public, you=you, round=round_)
