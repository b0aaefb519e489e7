"""Hosting a table, sitting down at one and leaving it."""

import contextlib

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games.display.table.absence import what_leaving_did
from games.engine.errors import InsufficientFunds, Invalid, Refusal
from games.forms.table import HostForm, number_in
from games.models import Casino, Game, Player, Seat, Table
from games.once import ANSWERED_FOR, Note, once, remember
from games.selectors.my_game import game_of
from games.selectors.wallet import house_wallet_of, shortfall_at
from games.services.errors import Forbidden, Throttled
from games.services.table import seating
from games.services.table.shortfalls import explain_shortfall

from .game_forms import answers_in, render_game_form, with_preview
from .table import find_table, find_watcher, render_table
from .visitors import (
    for_players,
    player_or_new_guest,
    remember_seat,
    take_nickname,
    turn_away_if_short,
    viewer,
)


def _back_to_table(request: HttpRequest, note: Note) -> HttpResponse | None:
    """A repeat goes to the same table, unless the host has left it and so needs a new one."""
    is_seated = Seat.objects.filter(table=note["table"], player=request.user.pk).exists()
    return redirect("table", note["table"]) if is_seated else None


@never_cache
@with_preview
@once(on_repeat=_back_to_table, lasts=ANSWERED_FOR)
def host(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    """It starts from the casino in the address, or else from the player's game."""
    start = Game.at(get_object_or_404(Casino, slug=slug)) if slug else game_of(viewer(request))
    form = HostForm(answers_in(request), start=start, host=viewer(request))
    form.carry_over(request.GET)
    if request.method == "POST" and form.is_valid():
        try:
            table = _open_table(request, form)
        except (Invalid, InsufficientFunds, Forbidden) as refusal:
            form.add_error(None, str(refusal))
        else:
            remember(request, table=table.pk)
            return redirect(table)
    return render_game_form(request, "lobby/host.html", form, casinos=Casino.objects.all())


def _open_table(request: HttpRequest, form: HostForm) -> Table:
    shortfall = shortfall_at(form.game, house_wallet_of(viewer(request)))
    if shortfall:
        raise InsufficientFunds(explain_shortfall(shortfall))
    take_nickname(request, form.cleaned_data.get("nickname", ""))
    return seating.open_table(
        player_or_new_guest(request),
        form.game,
        seats=form.cleaned_data["seats"],
        listed=form.cleaned_data["listed"],
        computers=form.cleaned_data["computers"],
    )


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, table_id: str) -> HttpResponse:
    """A refused nickname leaves the browser at this address, so a GET leads back to the table."""
    if request.method != "POST":
        return redirect("table", table_id)
    table = find_table(request, table_id)
    if table.match:  # Its page shows an entrant their seat, and anyone else why they have none.
        return redirect("match", table.match.id)
    barred = "" if table.you else find_watcher(request, table).barred
    if barred:
        messages.error(request, barred)
        return redirect("table", table_id)
    if table.you is None and turn_away_if_short(request, table):
        return redirect("lobby")
    typed = request.POST.get("nickname", "")
    try:
        take_nickname(request, typed)
    except (Invalid, Forbidden, Throttled) as refusal:
        # For a player with a seat, what was typed would be put in the box for the bet.
        return render_table(request, table, notice=str(refusal), typed=None if table.you else typed)
    player = player_or_new_guest(request)
    try:
        table = seating.join(table_id, player, seat=number_in(request.POST, "seat"))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    response = redirect("table", table_id)
    remember_seat(request, response, table)
    return response


@require_POST
@for_players
def leave(request: HttpRequest, player: Player, table_id: str) -> HttpResponse:
    try:
        with contextlib.suppress(Forbidden):  # The player has no seat to leave.
            table = seating.leave(table_id, player)
            if table.match and not table.match.over:
                messages.info(request, what_leaving_did(table.match))
    except Table.DoesNotExist:
        raise Http404 from None
    return redirect("lobby")
