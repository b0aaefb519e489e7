from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.engine.errors import Refusal
from games.models import Player, Shoe, Table
from games.selectors.public_shoe import read_shoe, recent_retired_shoes
from games.services import play

from .table import find_table, render_dialog
from .visitors import for_players, viewer


@require_safe
@never_cache
def shoe_page(request: HttpRequest, shoe_id: str) -> HttpResponse:
    try:
        return render(request, "fairness/shoe.html", {"shoe": read_shoe(shoe_id, viewer(request))})
    except Shoe.DoesNotExist:
        raise Http404 from None


@require_safe
@never_cache
def fairness(request: HttpRequest, table_id: str) -> HttpResponse:
    context = {"table": find_table(request, table_id), "retired": recent_retired_shoes(table_id)}
    return render_dialog(request, "fairness/dialog.html", context)


@require_POST
@for_players
def retire(request: HttpRequest, player: Player, table_id: str) -> HttpResponse:
    try:
        play.retire_shoe(table_id, player)
    except Table.DoesNotExist:
        raise Http404 from None
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("fairness", table_id)
    return redirect(recent_retired_shoes(table_id)[0])
