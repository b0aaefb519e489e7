from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.engine.errors import Refusal
from games.models import Casino
from games.selectors.lobby import read_lobby
from games.services import play, seating

from .visitors import player_or_new_guest, viewer


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/lobby.html", {"lobby": read_lobby(viewer(request))})


@require_POST
def sit_down(request: HttpRequest, slug: str) -> HttpResponse:
    """Goes to the player's own table. Where there is no bet to choose, it also deals."""
    casino = get_object_or_404(Casino, slug=slug)
    player = player_or_new_guest(request)
    try:
        table = seating.solo_table(player, casino)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("lobby")
    url = reverse("table", args=[table.pk])
    if casino.has_stakes:
        return redirect(url)
    try:
        play.bet(table.pk, player, 0, client_seed=request.POST.get("client_seed", ""))
    except Refusal:
        return redirect(url)  # A hand is already in play.
    return redirect(f"{url}?deal")
