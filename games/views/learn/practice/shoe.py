"""What the practice table's own buttons post."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.engine.errors import Refusal
from games.forms.practice import parse_count
from games.models import Player, Table
from games.models.practice import Answer
from games.services.practice import practice_shoes
from games.services.table.play import Played
from games.views.table import run_command
from games.views.visitors import for_players


@require_POST
def answer(request: HttpRequest, table_id: str) -> HttpResponse:
    def command(player: Player) -> Played:
        count = parse_count(request.POST.get("count", ""))
        return practice_shoes.answer(table_id, player, Answer(request.POST.get("round", ""), count))

    return run_command(request, table_id, command)


@require_POST
@for_players
def end(request: HttpRequest, player: Player, table_id: str) -> HttpResponse:
    try:
        practice_shoes.end_early(table_id, player)
    except Table.DoesNotExist:
        raise Http404 from None
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("table", table_id)


@require_POST
@for_players
def grade(request: HttpRequest, player: Player, table_id: str) -> HttpResponse:
    shoe_id = request.POST.get("shoe", "")
    try:
        practice_shoes.grade(table_id, player, shoe_id)
    except Table.DoesNotExist:
        raise Http404 from None
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("table", table_id)
    return redirect("practice_report", shoe_id)
