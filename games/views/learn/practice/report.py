from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.display.practice.report import report_context
from games.models import Player
from games.models.practice import SHOES_KEPT
from games.selectors.practice.progress import graded_shoes, practice_table_of
from games.selectors.practice.report import read_report
from games.views.visitors import for_players

NO_REPORT = f"You have no report of that shoe. Those of your last {SHOES_KEPT} shoes are kept."


@require_safe
@for_players
def report(request: HttpRequest, player: Player, shoe_id: str) -> HttpResponse:
    graded = graded_shoes(player).filter(shoe=shoe_id).first()
    if graded is None:
        messages.info(request, NO_REPORT)
        return redirect("practice")
    context = report_context(read_report(shoe_id, player, graded.state))
    context |= {"graded": graded, "table": practice_table_of(player)}
    return render(request, "learn/practice/report.html", context)
