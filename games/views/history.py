"""A player's past rounds: the list, its exports and the page of one round."""

from collections.abc import Iterator

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from rest_framework.exceptions import NotFound
from rest_framework.request import Request

from games.display import exports
from games.display.problems import problems_of
from games.display.story import tell
from games.forms.my_play import HistoryFilter, MyPlayFilter
from games.models import Player, Round
from games.pagination import HistoryPages
from games.selectors.history import load_listed, stream_rounds
from games.selectors.matches.origin import origin_of
from games.selectors.public.round import load_round, round_view
from games.selectors.state import RoundState
from games.selectors.wallet import entries_in_round

from .visitors import for_players, viewer


@require_safe
@never_cache
def history(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    form = MyPlayFilter(request.GET, tab="history")
    pages = HistoryPages()
    if not (form.is_valid() and player):
        return render(request, "history/history.html", {"form": form})
    try:
        page = pages.paginate_queryset(form.rounds_of(player), Request(request)) or []
    except NotFound:
        raise Http404 from None
    rounds = [round_view(state, player) for state in load_listed(page)]
    return render(request, "history/history.html", {"form": form, "rounds": rounds, "pages": pages})


@require_safe
@for_players
def export_csv(request: HttpRequest, player: Player) -> StreamingHttpResponse:
    return exports.as_csv(_chosen_rounds(request, player), player)


@require_safe
@for_players
def export_records(request: HttpRequest, player: Player) -> StreamingHttpResponse:
    return exports.as_records(_chosen_rounds(request, player))


def _chosen_rounds(request: HttpRequest, player: Player) -> Iterator[RoundState]:
    form = HistoryFilter(request.GET)
    if not form.is_valid():
        raise BadRequest(problems_of(form))
    return stream_rounds(form.rounds_of(player))


@require_safe
@never_cache
def round_page(request: HttpRequest, round_id: str) -> HttpResponse:
    """`?step=n` shows the felt after the round's first n lines."""
    player = viewer(request)
    try:
        state = load_round(round_id, player)
    except Round.DoesNotExist:
        raise Http404 from None
    whole = round_view(state, player)
    story = tell(whole)
    steps = {str(number): number for number in range(1, len(story))}
    step = steps.get(request.GET.get("step", ""), len(story))
    context = {
        "round": whole,
        "match": origin_of(whole.shoe, player, state.row.start),
        "shown": whole if step == len(story) else round_view(state, player, beats=step),
        "story": story,
        "step": step,
        "line": story[step - 1],
        "entries": entries_in_round(player, round_id) if player else [],
    }
    return render(request, "history/round.html", context)
