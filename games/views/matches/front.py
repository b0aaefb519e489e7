"""The Matches place: the ways into a match, and the viewer's own."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.display.matches.listing import unfinished_first
from games.engine.errors import Refusal
from games.selectors.matches.daily import read_daily_card
from games.selectors.matches.listing import matches_of
from games.services.matches import codes
from games.views.visitors import viewer


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def show(request: HttpRequest) -> HttpResponse:
    """A POST looks for the match that has a code."""
    typed = request.POST.get("code", "")
    problem = ""
    if request.method == "POST":
        try:
            return redirect("match", codes.find_by_code(typed, request.META["REMOTE_ADDR"]))
        except Refusal as refusal:
            problem = str(refusal)
    player = viewer(request)
    context = {
        "typed": typed,
        "problem": problem,
        "daily": read_daily_card(player),
        "own_matches": unfinished_first(matches_of(player)),
    }
    return render(request, "matches/front.html", context)
