"""What a socket is sent: the felt, rendered once for everyone, and each viewer's own controls."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import tzinfo
from typing import NamedTuple

from django.http import parse_cookie
from django.utils import timezone

from games.display.table.screen import render_controls, render_felt
from games.models import Player, Seat, Table
from games.selectors.entry import is_browser_removed
from games.selectors.periods import zone_named
from games.selectors.public.table import TableView, table_view, you_view
from games.selectors.public.watchers import read_watchers
from games.selectors.sealed import is_hidden_from
from games.selectors.sign_ins import signed_in_player
from games.selectors.snapshot import snapshot
from games.selectors.state import TableState, load_table

from .sockets import Socket


class Push(NamedTuple):
    version: int
    felt: str
    controls: list[str | None]
    """One for each viewer. It is None if a change of password has ended their sign-in."""
    seated: set[int]
    """The keys of the players who have a seat."""


def admit(table_id: str, cookies: str) -> Socket:
    """Anyone who knows a table's id may watch it. An unknown id raises `Table.DoesNotExist`."""
    Table.objects.only("pk").get(pk=table_id)
    jar = parse_cookie(cookies)
    player = signed_in_player(jar)
    if is_hidden_from(player, table_id):
        raise Table.DoesNotExist
    is_seated = player is not None and player.seats.filter(table=table_id).exists()
    return Socket(
        player,
        is_seated=is_seated,
        browser_removed=is_browser_removed(table_id, jar),
        zone=zone_named(jar.get("tz", "UTC")),
    )


def read(
    table_id: str,
    viewers: Sequence[Player | None],
    removed_browsers: Collection[int] = (),
    zones: Sequence[tzinfo | None] = (),
) -> Push:
    with snapshot():
        return render(load_table(table_id), viewers, removed_browsers, zones)


def render(
    state: TableState,
    viewers: Sequence[Player | None],
    removed_browsers: Collection[int] = (),
    zones: Sequence[tzinfo | None] = (),
) -> Push:
    """`removed_browsers` are the places in `viewers` of those whose browser may not sit here.

    `zones` has each viewer's time zone, in which one who is barred is told the end of it.
    """
    public = table_view(state, None)
    accounts = _current_accounts(state, viewers)
    rendered = _controls_by_viewer(state, public, accounts.values())
    controls: list[str | None] = []
    for place, viewer in enumerate(viewers):
        account = accounts.get(viewer)
        browser_removed = place in removed_browsers
        is_barred = account is not None and account.is_barred
        if viewer and (account is None or account.password != viewer.password):
            controls.append(None)
        elif (browser_removed or is_barred) and state.seat_of(account) is None:
            with timezone.override(zones[place] if zones else None):
                watchers = read_watchers(public, [account], browser_removed=browser_removed)
            controls.append(render_controls(public, account, watcher=watchers[account]))
        else:
            controls.append(rendered[account])
    seated = {seat.player_id for seat in state.seats if seat.player_id}
    return Push(public.version, render_felt(public), controls, seated)


def _current_accounts(
    state: TableState, viewers: Sequence[Player | None]
) -> dict[Player | None, Player | None]:
    """Each viewer's row as it is now. A socket's own is as old as the socket."""
    rows = {seat.player.pk: seat.player for seat in state.seats if seat.player}
    unseated = {viewer.pk for viewer in viewers if viewer} - rows.keys()
    if unseated:
        rows |= Player.objects.defer("last_login", "date_joined").in_bulk(unseated)
    return {viewer: rows.get(viewer.pk) if viewer else None for viewer in viewers}


def _controls_by_viewer(
    state: TableState, public: TableView, viewers: Collection[Player | None]
) -> dict[Player | None, str]:
    seats = {viewer: state.seat_of(viewer) for viewer in viewers}
    watchers = read_watchers(public, [viewer for viewer, seat in seats.items() if seat is None])
    rendered: dict[Player | None, str] = {}
    for viewer, seat in seats.items():
        if seat:
            rendered[viewer] = render_controls(_seen_from(seat, state, public), seat.player)
        else:
            rendered[viewer] = render_controls(public, viewer, watcher=watchers[viewer])
    return rendered


def _seen_from(seat: Seat, state: TableState, public: TableView) -> TableView:
    """What `table_view` would give this seat, without laying out the round once more."""
    round_ = public.round
    if round_:
        seats = [
            replace(each, yours=True) if each.wallet_id == seat.wallet_id else each
            for each in round_.seats
        ]
        round_ = replace(round_, seats=seats)
    return replace(public, you=you_view(state, seat), round=round_)
