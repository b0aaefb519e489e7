"""The place in the first hand lives in the address, so only finishing it writes anything."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.display.learn.first_hand.page import page_context
from games.display.learn.first_hand.step import why_not_here
from games.display.learn.first_hand.tour import steps_for
from games.selectors.my_game import game_of
from games.selectors.public.table import ACTIONS
from games.services.course.enrolment import finish_first_hand
from games.views.visitors import player_or_new_guest, viewer

NO_SUCH_STEP = "The first hand has no such step in your game, so this is its start."
NO_SUCH_ACTION = "The address names no action of this game. Use the buttons below."


@require_safe
@never_cache
def first_hand(request: HttpRequest) -> HttpResponse:
    game = game_of(viewer(request))
    steps = steps_for(game)
    names = [step.name for step in steps]
    name = request.GET.get("step", names[0])
    pressed = request.GET.get("action")
    index = names.index(name) if name in names else 0
    if name not in names:
        notice = NO_SUCH_STEP
    elif pressed is None:
        notice = ""
    elif pressed not in ACTIONS:
        notice = NO_SUCH_ACTION
    elif ACTIONS[pressed] is steps[index].play:
        return redirect(reverse("first_hand", query={"step": names[index + 1]}))
    else:
        notice = why_not_here(steps[index], ACTIONS[pressed])
    context = page_context(game, steps, index) | {"notice": notice}
    return render(request, "learn/first_hand/page.html", context)


@require_POST
def finish(request: HttpRequest) -> HttpResponse:
    finish_first_hand(player_or_new_guest(request))
    return redirect("lesson", "hard")
