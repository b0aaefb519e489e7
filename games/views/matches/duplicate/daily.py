from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.engine.errors import Refusal
from games.services.matches.daily import start_attempt, todays_daily
from games.views.matches.finding import find_match
from games.views.visitors import player_or_new_guest

from . import page


@require_safe
@never_cache
def show(request: HttpRequest) -> HttpResponse:
    return page.show(request, find_match(request, todays_daily()))


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    """Leads to the first hand, to where the attempt was left, or to its result."""
    player = player_or_new_guest(request)
    try:
        table = start_attempt(todays_daily(), player)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("daily")
    if table.match and table.match.over:
        return redirect("daily")
    return redirect(reverse("table", args=[table.id]) + "?deal")
