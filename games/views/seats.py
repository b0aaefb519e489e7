"""Hosting a table, sitting down at one and leaving it."""

import contextlib

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.engine.errors import Invalid, Refusal
from games.engine.rules import MAX_SEATS
from games.models import Casino, Player, Table
from games.services import seating
from games.services.errors import Forbidden

from .rules_form import RulesForm
from .table import find_table
from .visitors import for_players, player_or_new_guest


class HostForm(RulesForm):
    seats = forms.TypedChoiceField(
        coerce=int,
        initial=MAX_SEATS,
        choices=[(1, "Just me"), *((n, f"{n} players") for n in range(2, MAX_SEATS + 1))],
    )
    listed = forms.BooleanField(label="List it in the lobby, for anyone to join", required=False)


@never_cache
def host(request: HttpRequest, slug: str) -> HttpResponse:
    casino = get_object_or_404(Casino, slug=slug)
    form = HostForm(request.POST or None, initial=casino.house_rules)
    if form.is_valid():
        player = player_or_new_guest(request)
        options = {name: form.cleaned_data[name] for name in ("seats", "listed")}
        try:
            return redirect(
                seating.open_table(player, casino, rules=form.rules.as_dict(), **options)
            )
        except Invalid as error:
            form.add_error(None, str(error))
    return render(request, "lobby/host.html", {"casino": casino, "form": form})


@require_POST
def join(request: HttpRequest, table_id: str) -> HttpResponse:
    find_table(request, table_id)
    player = player_or_new_guest(request)
    try:
        seating.join(table_id, player)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("table", table_id)


@require_POST
@for_players
def leave(request: HttpRequest, player: Player, table_id: str) -> HttpResponse:
    try:
        with contextlib.suppress(Forbidden):  # The seat has gone already.
            seating.leave(table_id, player)
    except Table.DoesNotExist:
        raise Http404 from None
    return redirect("lobby")
