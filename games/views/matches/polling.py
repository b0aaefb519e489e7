"""Keeps a match's page up to date. `matches/parts/live.html` is the other half."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from games.models import Match
from games.selectors.matches.standings import match_version, state_in

View = Callable[..., HttpResponse]


def version_seen(request: HttpRequest) -> str:
    """The version that a polling page shows, or only its state. Other requests have none."""
    return request.headers.get("X-Match-Version", "")


def stays_live(view: View) -> View:
    """Answers a poll with 204 while nothing has changed, without reading the session or a name.

    After a change the page takes its live part from the view's reply. When the match has moved to
    another state, the whole page is loaded again, or follows the view's redirect.
    """

    @wraps(view)
    def polled(request: HttpRequest, match_id: str, **arguments: Any) -> HttpResponse:
        seen = version_seen(request)
        if not seen:
            return view(request, match_id, **arguments)
        try:
            version = match_version(match_id)
        except Match.DoesNotExist:
            raise Http404 from None
        if seen in (version, state_in(version)):
            return HttpResponse(status=204)
        response = view(request, match_id, **arguments)
        _keep_messages(request)
        if response.has_header("Location"):
            return HttpResponseClientRedirect(response["Location"])
        if state_in(version) != state_in(seen):
            return HttpResponseClientRefresh()
        if state_in(match_version(match_id)) != state_in(seen):
            return HttpResponse(status=204)  # It moved on meanwhile, which the next poll finds.
        return response

    return polled


def _keep_messages(request: HttpRequest) -> None:
    """They lie outside the live part, so a poll has not shown them."""
    storage: Any = messages.get_messages(request)
    storage.used = False
