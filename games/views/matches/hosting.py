"""The forms that make a match."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games.engine.errors import Refusal
from games.forms.matches import DuplicateMatchForm, MatchForm, TableMatchForm
from games.models import Match, Player
from games.once import ANSWERED_FOR, Note, once, remember
from games.services.matches import hosting
from games.views.visitors import player_or_new_guest, take_nickname, viewer

Answers = dict[str, Any]


def _back_to_match(request: HttpRequest, note: Note) -> HttpResponse | None:
    """A repeat goes to the same match, unless that has ended and so the host needs a new one."""
    is_on = Match.objects.filter(pk=note["match"], ended_at=None).exists()
    return redirect("match", note["match"]) if is_on else None


@never_cache
@once(on_repeat=_back_to_match, lasts=ANSWERED_FOR)
def table_match(request: HttpRequest) -> HttpResponse:
    def open_match(host: Player, answers: Answers) -> Match:
        game = answers["game"]
        chips = hosting.chips_to_suit(game)
        return hosting.open_table_match(
            host, game, rounds=answers["rounds"], chips=chips, computers=answers["computers"]
        )

    return _host(request, TableMatchForm, open_match, "matches/host_table.html")


@never_cache
@once(on_repeat=_back_to_match, lasts=ANSWERED_FOR)
def duplicate_match(request: HttpRequest) -> HttpResponse:
    def open_match(host: Player, answers: Answers) -> Match:
        game = answers["game"]
        return hosting.open_duplicate_match(
            host, game, rounds=answers["rounds"], hours=answers["hours"], play=answers["play"]
        )

    return _host(request, DuplicateMatchForm, open_match, "matches/host_duplicate.html")


def _host(
    request: HttpRequest,
    form_class: type[MatchForm],
    open_match: Callable[[Player, Answers], Match],
    template: str,
) -> HttpResponse:
    form = form_class(request.POST if request.method == "POST" else None, viewer(request))
    if form.is_valid():
        try:
            take_nickname(request, form.cleaned_data.get("nickname", ""))
            match = open_match(player_or_new_guest(request), form.cleaned_data)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            remember(request, match=match.pk)
            return redirect("match", match.pk)
    return render(request, template, {"form": form})
