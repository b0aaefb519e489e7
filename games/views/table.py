"""The table's page. Each move answers htmx with the table, and a plain form with a redirect."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.engine.errors import Invalid, Refusal
from games.engine.money import parse_dollars
from games.engine.moves import Action, Move, parse_move
from games.models import Player, Table
from games.selectors.public_table import TableView
from games.services import coach, flow, play
from games.services.errors import Forbidden, Stale
from games.services.play import Played

from .coach import CoachForm
from .screen import is_classic, render_controls, render_felt
from .visitors import viewer


@require_safe
@never_cache
def show(request: HttpRequest, table_id: str) -> HttpResponse:
    return _render(request, find_table(request, table_id))


@require_POST
def bet(request: HttpRequest, table_id: str) -> HttpResponse:
    form = request.POST

    def command(player: Player) -> Played:
        amount = parse_dollars(form.get("repeat") or form.get("amount", ""))
        seed = form.get("client_seed", "")
        return play.bet(table_id, player, amount, client_seed=seed, step=_step(request))

    return _carry_out(request, table_id, command)


@require_POST
def act(request: HttpRequest, table_id: str) -> HttpResponse:
    form = request.POST

    def command(player: Player) -> Played:
        if form.get("action") == Action.INSURE:
            move = Move(Action.INSURE, parse_dollars(form.get("amount", "")))
        else:
            move = parse_move(form.get("action", ""))
        return play.act(table_id, player, move, step=_step(request))

    return _carry_out(request, table_id, command)


@require_safe
def rules(request: HttpRequest, table_id: str) -> HttpResponse:
    return render_dialog(request, "table/rules.html", {"table": find_table(request, table_id)})


@never_cache
def settings(request: HttpRequest, table_id: str) -> HttpResponse:
    table, player, form = find_table(request, table_id), viewer(request), CoachForm(request.POST)
    if not (player and form.is_valid()):
        context = {"table": table, "modes": Player.Coach.choices}
        return render_dialog(request, "table/settings.html", context)
    coach.choose(player, **form.cleaned_data)
    if _is_htmx(request):
        return HttpResponse(status=204, headers={"HX-Trigger": "table:stale"})
    return redirect("table", table_id)


@require_safe
def invite(request: HttpRequest, table_id: str) -> HttpResponse:
    link = request.build_absolute_uri(reverse("table", args=[table_id]))
    context = {"table": find_table(request, table_id), "link": link}
    return render_dialog(request, "table/invite.html", context)


def render_dialog(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """A dialog over the table or, without JavaScript, a page of its own."""
    frame = "table/dialog.html" if _is_htmx(request) else "table/dialog_page.html"
    return render(request, template, context | {"frame": frame})


def _step(request: HttpRequest) -> str:
    if step := request.POST.get("step"):
        return step
    raise Invalid("The form did not say which decision it is for. Please try again.")


def _carry_out(
    request: HttpRequest, table_id: str, command: Callable[[Player], Played]
) -> HttpResponse:
    try:
        if (player := viewer(request)) is None:
            raise Forbidden("You are signed out. Sign in again to go on playing.")
        played = command(player)
    except Table.DoesNotExist:
        raise Http404 from None
    except Refusal as refusal:
        typed = None if isinstance(refusal, Stale) else request.POST.get("amount")
        return _render(request, find_table(request, table_id), notice=str(refusal), typed=typed)
    if "X-Live" in request.headers:  # The page's socket is about to bring it this very table.
        return HttpResponse(status=204, headers={"X-Version": str(played.version)})
    return _render(request, played.view()) if _is_htmx(request) else redirect("table", table_id)


def find_table(request: HttpRequest, table_id: str) -> TableView:
    try:
        return flow.current_table(table_id, viewer(request))
    except Table.DoesNotExist:
        raise Http404 from None


def _render(request: HttpRequest, table: TableView, **extra: Any) -> HttpResponse:
    if _is_htmx(request):
        return HttpResponse(render_felt(table) + render_controls(table, viewer(request), **extra))
    for message in messages.get_messages(request):
        extra.setdefault("notice", str(message))
    context = {
        "table": table,
        "classic": is_classic(table),
        "deal": "deal" in request.GET,
        "felt": render_felt(table),
        "controls": render_controls(table, viewer(request), csrf_token=get_token(request), **extra),
    }
    return render(request, "table/table.html", context)


def _is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))
