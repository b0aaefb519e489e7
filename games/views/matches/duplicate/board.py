from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.selectors.matches.entrants import for_the_board
from games.views.matches.finding import find_match
from games.views.matches.polling import stays_live


@require_safe
@never_cache
@stays_live
def show(request: HttpRequest, match_id: str) -> HttpResponse:
    match = find_match(request, match_id, listed=for_the_board)
    was_called_off = match.has_ended and not match.was_started
    if was_called_off or not match.is_duplicate:
        return redirect("match", match_id)
    return render(request, "matches/duplicate/board.html", {"match": match})
