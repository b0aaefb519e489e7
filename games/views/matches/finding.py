from django.http import Http404, HttpRequest

from games.models import Match
from games.selectors.matches.entrants import Selection, leaders
from games.selectors.matches.standings import MatchView
from games.services.matches import ending
from games.views.visitors import viewer


def find_match(request: HttpRequest, match_id: str, *, listed: Selection = leaders) -> MatchView:
    try:
        return ending.current_match(match_id, viewer(request), listed=listed)
    except Match.DoesNotExist:
        raise Http404 from None
