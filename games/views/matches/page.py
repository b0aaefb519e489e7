"""A match's one address, which shows whatever stage it has reached."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.display.matches.podium import podium
from games.display.matches.room import room
from games.display.matches.stacks_chart import stacks_chart
from games.display.matches.words import rounds_played
from games.models import Match
from games.selectors.matches.podium import read_podium
from games.selectors.matches.standings import MatchView, state_in
from games.views.visitors import viewer

from .duplicate import page as duplicate_page
from .finding import find_match
from .polling import stays_live, version_seen


@require_safe
@never_cache
@stays_live
def show(request: HttpRequest, match_id: str) -> HttpResponse:
    match = find_match(request, match_id)
    was_waiting = state_in(version_seen(request)) == Match.State.OPEN
    if was_waiting and match.table_to_play_at:
        return redirect("table", match.table_to_play_at)
    if match.has_ended and not match.was_started:
        return render(request, "matches/called_off.html", {"match": match})
    if match.state == Match.State.OPEN:
        return render(request, "matches/waiting_room.html", {"match": match, "room": room(match)})
    if match.is_duplicate:
        return duplicate_page.show(request, match)
    if match.state == Match.State.RUNNING:
        return render(request, "matches/running.html", {"match": match})
    if not rounds_played(match):
        return render(request, "matches/unplayed.html", {"match": match})
    return _show_podium(request, match)


def _show_podium(request: HttpRequest, match: MatchView) -> HttpResponse:
    results = read_podium(match.id, viewer(request))
    context = {"match": match, "podium": podium(results), "chart": stacks_chart(results)}
    return render(request, "matches/podium.html", context)
