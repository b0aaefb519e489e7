"""Changing a nickname, at a table or on the account page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games.engine.errors import Refusal
from games.forms.nicknames import NicknameForm
from games.models import Player
from games.services.nicknames import set_nickname

from .table import find_table, render_dialog
from .visitors import for_players, viewer


@never_cache
def at_table(request: HttpRequest, table_id: str) -> HttpResponse:
    table = find_table(request, table_id)
    player = viewer(request)
    form = _form(request, player) if player else None
    if not (player and form and _save(form, player)):
        return render_dialog(request, "table/nickname.html", {"table": table, "form": form})
    if getattr(request, "htmx", False):
        return HttpResponse(status=204, headers={"HX-Trigger": "table:stale, dialog:done"})
    return redirect("table", table_id)


@for_players
def on_account(request: HttpRequest, player: Player) -> HttpResponse:
    form = _form(request, player)
    if not _save(form, player):
        return render(request, "account/nickname.html", {"form": form})
    messages.success(request, "Nickname saved." if player.nickname else "You have no nickname now.")
    return redirect("account")


def _form(request: HttpRequest, player: Player) -> NicknameForm:
    return NicknameForm(player, request.POST if request.method == "POST" else None)


def _save(form: NicknameForm, player: Player) -> bool:
    """Returns False if nothing was sent, or if the form now has the reason for a refusal."""
    if not form.is_valid():
        return False
    try:
        set_nickname(player, form.cleaned_data["nickname"])
    except Refusal as refusal:
        form.add_error("nickname", str(refusal))
        return False
    return True
