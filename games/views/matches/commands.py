"""What entrants and hosts do to a match. Each is safe to repeat, and leads on to the right page."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games.display.matches.words import why_closed
from games.engine.errors import Invalid, Refusal
from games.forms.table import number_in
from games.models import Player
from games.services.errors import Forbidden
from games.services.matches import ending, entering, hosting
from games.views.visitors import player_or_new_guest, take_nickname, viewer

from .finding import find_match


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def join(request: HttpRequest, match_id: str) -> HttpResponse:
    """A refused nickname leaves the browser at this address, so a GET leads back to the match."""
    if request.method != "POST":
        return redirect("match", match_id)
    match = find_match(request, match_id)
    if not (match.you or match.may_join):
        messages.error(request, why_closed(match))
        return redirect("match", match_id)
    typed = request.POST.get("nickname", "")
    try:
        take_nickname(request, typed)
    except Forbidden as refusal:
        messages.error(request, str(refusal))
        return redirect("match", match_id)
    except Refusal as refusal:
        context = {"match": match, "typed": typed, "problem": str(refusal)}
        return render(request, "matches/join.html", context)
    player_or_new_guest(request)
    if not _attempt(request, match_id, entering.join):
        return redirect("match", match_id)
    return _to_table_or_match(request, match_id)


@require_POST
def withdraw(request: HttpRequest, match_id: str) -> HttpResponse:
    if _attempt(request, match_id, entering.withdraw):
        messages.success(request, "You have withdrawn from the match.")
    return redirect("match", match_id)


@require_POST
def set_computers(request: HttpRequest, match_id: str) -> HttpResponse:
    def command(match_id: str, host: Player) -> None:
        computers = number_in(request.POST, "computers")
        if computers is None:
            raise Invalid("The form did not say how many computers. Please try again.")
        hosting.set_computers(match_id, host, computers)

    _attempt(request, match_id, command)
    return redirect("match", match_id)


@require_POST
def start(request: HttpRequest, match_id: str) -> HttpResponse:
    """A host who starts it from the projector's board stays there."""
    if not _attempt(request, match_id, hosting.start):
        return redirect("match", match_id)
    if "board" in request.POST:
        return redirect("match_board", match_id)
    return _to_table_or_match(request, match_id)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def finish(request: HttpRequest, match_id: str) -> HttpResponse:
    """A GET asks the host to confirm."""
    if request.method == "POST":
        _attempt(request, match_id, ending.finish)
        return redirect("match", match_id)
    match = find_match(request, match_id)
    if match.has_ended or not match.is_host:
        return redirect("match", match_id)
    return render(request, "matches/finish.html", {"match": match})


@require_POST
def rematch(request: HttpRequest, match_id: str) -> HttpResponse:
    """The first to ask makes it, and everyone else is led to it."""
    _attempt(request, match_id, hosting.rematch)
    return _to_table_or_match(request, find_match(request, match_id).rematch or match_id)


def _attempt(request: HttpRequest, match_id: str, command: Callable[[str, Player], object]) -> bool:
    """Returns False, and leaves the reason as a message, if the command is refused."""
    find_match(request, match_id)
    player = viewer(request)
    if player is None:
        messages.error(request, "You are signed out, so nothing was changed. Sign in again first.")
        return False
    try:
        command(match_id, player)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return False
    return True


def _to_table_or_match(request: HttpRequest, match_id: str) -> HttpResponse:
    table_id = find_match(request, match_id).table_to_play_at
    return redirect("table", table_id) if table_id else redirect("match", match_id)
