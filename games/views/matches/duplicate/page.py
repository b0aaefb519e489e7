"""The page of a duplicate match that has started, a daily's included."""

from datetime import date, timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from games.display.matches.daily import share_text
from games.display.matches.field import deals
from games.models import Match
from games.selectors.matches.daily import daily_id, read_daily_card
from games.selectors.matches.field import read_field
from games.selectors.matches.rounds import PlayedRound, own_mistakes, own_rounds
from games.selectors.matches.standings import MatchView
from games.views.visitors import viewer


def show(request: HttpRequest, match: MatchView) -> HttpResponse:
    player = viewer(request)
    context: dict[str, Any] = {"match": match}
    rounds = []
    if player and match.you:
        rounds = own_rounds(match.id, player)
        context |= {"rounds": rounds, "rounds_left": range(match.rounds - len(rounds))}
        if match.you.done:
            context["mistakes"] = own_mistakes(rounds)
    if match.state == Match.State.FINISHED:
        context["deals"] = deals(read_field(match.id), rounds)
    if match.day is None:
        return render(request, "matches/duplicate/page.html", context)
    context |= _daily_context(request, match, match.day, rounds)
    return render(request, "matches/daily/page.html", context)


def _daily_context(
    request: HttpRequest, match: MatchView, day: date, rounds: list[PlayedRound]
) -> dict[str, Any]:
    daily = read_daily_card(viewer(request))
    context: dict[str, Any] = {"daily": daily, "day_before": daily_id(day - timedelta(days=1))}
    if len(rounds) == match.rounds:
        streak = daily.streak if day == daily.today.day else 0
        link = request.build_absolute_uri(reverse("daily"))
        context["share_text"] = share_text(match, rounds, streak, link)
    return context
