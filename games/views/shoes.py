"""The fairness dialog, a shoe's page, and retiring a shoe to reveal its seed."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.engine.errors import Refusal
from games.models import Player, Shoe, Table
from games.once import ANSWERED_FOR, Note, once, remember
from games.selectors.matches.origin import origin_of
from games.selectors.public.shoe import read_shoe, recent_retired_shoes
from games.services.table import play

from .table import find_table, render_dialog
from .visitors import for_players, viewer


@require_safe
@never_cache
def shoe_page(request: HttpRequest, shoe_id: str) -> HttpResponse:
    player = viewer(request)
    try:
        shoe = read_shoe(shoe_id, player)
    except Shoe.DoesNotExist:
        raise Http404 from None
    context = {"shoe": shoe, "match": origin_of(shoe_id, player)}
    return render(request, "fairness/shoe.html", context)


@require_safe
@never_cache
def fairness(request: HttpRequest, table_id: str) -> HttpResponse:
    table = find_table(request, table_id)
    if table.match:  # A match uses a shoe for each round at most, and all of them are listed.
        retired = recent_retired_shoes(table_id, most=table.match.rounds)
    else:
        retired = recent_retired_shoes(table_id)
    template = "fairness/duplicate_dialog.html" if table.is_duplicate else "fairness/dialog.html"
    return render_dialog(request, template, {"table": table, "retired": retired})


def _back_to_shoe(request: HttpRequest, note: Note) -> HttpResponse | None:
    """A repeat shows the same shoe, unless play has gone on and there is another to retire."""
    if note and Table.objects.filter(pk=note["table"], version=note["version"]).exists():
        return redirect(recent_retired_shoes(note["table"])[0])
    return None


@require_POST
@once(on_repeat=_back_to_shoe, lasts=ANSWERED_FOR)
@for_players
def retire(request: HttpRequest, player: Player, table_id: str) -> HttpResponse:
    try:
        table = play.retire_shoe(table_id, player)
    except Table.DoesNotExist:
        raise Http404 from None
    except Refusal as refusal:
        remember(request)  # A repeat tries again, because the reason may have passed.
        messages.error(request, str(refusal))
        return redirect("fairness", table_id)
    remember(request, table=table_id, version=table.version)
    return redirect(recent_retired_shoes(table_id)[0])
