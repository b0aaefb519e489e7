from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.display.learn.count_drills.lessons import LESSONS, SYSTEM_NOTES
from games.display.learn.count_drills.tray import Tray
from games.forms.count_drills import SystemForm
from games.selectors.course.drill_runs import next_run, progress_in
from games.selectors.my_game import game_of
from games.services.course.drill_runs import choose_system
from games.strategy.counting import HI_LO, SYSTEMS
from games.views.visitors import player_or_new_guest, viewer


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def counting(request: HttpRequest) -> HttpResponse:
    form = SystemForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        choose_system(player_or_new_guest(request), form.cleaned_data["system"])
        return redirect(f"{reverse('counting')}#system")
    player = viewer(request)
    decks = game_of(player).rules.decks
    system = player.system if player else HI_LO
    drills = []
    for kind, lesson in LESSONS.items():
        timed = progress_in(player, next_run(player, kind, decks, is_timed=True))
        untimed = progress_in(player, next_run(player, kind, decks, is_timed=False))
        drills.append((lesson, [each for each in (timed, untimed) if each.runs]))
    context = {
        "form": form,
        "system": system,
        "system_note": SYSTEM_NOTES[system.key],
        "systems": SYSTEMS.values(),
        "drills": drills,
        "tray": Tray(decks=4, discards=130),
    }
    return render(request, "learn/counting/front.html", context)
