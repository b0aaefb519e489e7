"""Who sits at a table: computers, and the host's powers."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games.display.table.match import leaders_first
from games.engine.errors import Invalid, Refusal
from games.forms.table import number_in
from games.models import Player, Table
from games.services.errors import Forbidden
from games.services.table import hosting
from games.services.table.play import Played

from .table import find_table, is_htmx, render_dialog, run_command
from .visitors import viewer


@require_POST
def add_computer(request: HttpRequest, table_id: str) -> HttpResponse:
    def command(player: Player) -> Played:
        seat = _number(request, "seat") if request.POST.get("seat") else None
        return hosting.add_computer(table_id, player, seat)

    return run_command(request, table_id, command)


@require_POST
def remove_computer(request: HttpRequest, table_id: str) -> HttpResponse:
    def command(player: Player) -> Played:
        return hosting.remove_computer(table_id, player, _number(request, "seat"))

    return run_command(request, table_id, command)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def players(request: HttpRequest, table_id: str) -> HttpResponse:
    """The dialog stays open after a change, because the host often makes several."""
    if request.method != "POST":
        return _render_players(request, table_id)
    try:
        _make_change(request, table_id)
    except Table.DoesNotExist:
        raise Http404 from None
    except Refusal as refusal:
        return _render_players(request, table_id, problem=str(refusal))
    if not is_htmx(request):
        return redirect("table_players", table_id)
    response = _render_players(request, table_id)
    response["HX-Trigger"] = "table:stale"
    return response


def _make_change(request: HttpRequest, table_id: str) -> None:
    """The name of the button that was pressed says which."""
    player = viewer(request)
    if player is None:
        raise Forbidden("You are signed out. Sign in again to go on playing.")
    if "add_computer" in request.POST:
        hosting.add_computer(table_id, player, _number(request, "add_computer"))
    elif "remove_computer" in request.POST:
        hosting.remove_computer(table_id, player, _number(request, "remove_computer"))
    elif "remove" in request.POST:
        hosting.remove_player(table_id, player, _number(request, "remove"))
    else:
        hosting.set_entry(table_id, player, request.POST.get("entry", ""))


def _render_players(request: HttpRequest, table_id: str, problem: str = "") -> HttpResponse:
    table = find_table(request, table_id)
    if table.match:
        standings = leaders_first(table, table.match)
        return render_dialog(
            request,
            "table/standings.html",
            {"table": table, "standings": standings, "problem": problem},
        )
    sitters = {sitter.seat: sitter for sitter in table.players}
    context = {
        "table": table,
        "seats": [(number, sitters.get(number)) for number in range(1, table.seats + 1)],
        "entries": Table.Entry.choices,
        "problem": problem,
    }
    return render_dialog(request, "table/players.html", context)


def _number(request: HttpRequest, name: str) -> int:
    number = number_in(request.POST, name)
    if number is None:
        raise Invalid("The form did not say which seat it is for. Please try again.")
    return number
