from django.contrib import messages
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from games.display.matches import export
from games.models import Match, Player
from games.selectors.matches.rounds import rounds_by_entrant
from games.views.matches.finding import find_match
from games.views.visitors import for_players


@require_safe
@for_players
def as_csv(request: HttpRequest, player: Player, match_id: str) -> HttpResponseBase:
    find_match(request, match_id)  # It finishes a match whose time has just run out.
    try:
        return export.as_csv(rounds_by_entrant(match_id, player))
    except Match.DoesNotExist:
        messages.error(request, "Only the host can download a duplicate match, once it is over.")
        return redirect("match", match_id)
