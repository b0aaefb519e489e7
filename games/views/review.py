"""The review, which separates luck from skill over a shoe or a period."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.display.waterfall import waterfall
from games.forms.my_play import MyPlayFilter
from games.selectors.coach.mistakes import Mistake, costliest_mistakes, costliest_of
from games.selectors.coach.review import Play, Review, last_shoe, review_of
from games.selectors.practice.progress import graded_shoes
from games.services import coach

from .visitors import viewer


@require_safe
@never_cache
def review(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    form = MyPlayFilter(request.GET, tab="review")
    context: dict[str, Any] = {"form": form}
    if form.is_valid() and player:
        coach.catch_up(player)
        play = Play(player, form.cleaned_data["casino"], form.when)
        table = form.cleaned_data["table"]
        shoe = last_shoe(player, table) if table else form.cleaned_data["shoe"]
        if shoe or table:
            summary, mistakes = _of_shoe(play, shoe)
        else:
            summary, mistakes = _of_period(play)
        cost = sum(mistake.cost for mistake in mistakes)
        context |= {
            "review": summary,
            "shoe": shoe,
            "practice_shoe": graded_shoes(player).filter(shoe=shoe).first() if shoe else None,
            "mistakes": mistakes,
            "mistakes_cost": cost,
            "totals_differ": cost != -summary.decisions,
            **waterfall(summary),
        }
    return render(request, "history/review.html", context)


def _of_shoe(play: Play, shoe: str | None) -> tuple[Review, list[Mistake]]:
    bets = play.in_shoe(shoe)
    return review_of(bets), costliest_mistakes(bets, play.player)


def _of_period(play: Play) -> tuple[Review, list[Mistake]]:
    summary = play.review()
    return summary, costliest_of(play, summary.rounds)
