"""The table's page. Each move answers htmx with the table, and a plain form with a redirect."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.display.table.screen import page_context, render_controls, render_felt
from games.engine.errors import Invalid, Refusal
from games.engine.money import parse_dollars
from games.engine.moves import Action, Move, parse_move
from games.forms.table import CoachForm
from games.models import Player, Table
from games.selectors.entry import is_browser_removed
from games.selectors.public.table import TableView
from games.selectors.public.watchers import WatcherView, read_watchers
from games.services import coach
from games.services.errors import Forbidden, Stale
from games.services.table import play
from games.services.table.play import Played
from games.strategy.counting import SYSTEM_CHOICES

from .visitors import remember_seat, viewer


@require_safe
@never_cache
def show(request: HttpRequest, table_id: str) -> HttpResponse:
    table = find_table(request, table_id)
    response = render_table(request, table)
    remember_seat(request, response, table)
    return response


@require_POST
def bet(request: HttpRequest, table_id: str) -> HttpResponse:
    form = request.POST

    def command(player: Player) -> Played:
        seed = form.get("client_seed", "")
        return play.bet(table_id, player, _stake(form), client_seed=seed, step=_step(request))

    return run_command(request, table_id, command)


@require_POST
def act(request: HttpRequest, table_id: str) -> HttpResponse:
    def command(player: Player) -> Played:
        return play.act(table_id, player, _move(request.POST), step=_step(request))

    return run_command(request, table_id, command)


@require_safe
def rules(request: HttpRequest, table_id: str) -> HttpResponse:
    return render_dialog(request, "table/rules.html", {"table": find_table(request, table_id)})


@never_cache
def settings(request: HttpRequest, table_id: str) -> HttpResponse:
    table = find_table(request, table_id)
    player = viewer(request)
    form = CoachForm(request.POST)
    if not (player and form.is_valid()):
        context = {"table": table, "modes": _coach_modes(table, player), "systems": SYSTEM_CHOICES}
        return render_dialog(request, "table/settings.html", context)
    coach.choose(player, **form.cleaned_data)
    if is_htmx(request):
        return HttpResponse(status=204, headers={"HX-Trigger": "table:stale"})
    return redirect("table", table_id)


@require_safe
def invite(request: HttpRequest, table_id: str) -> HttpResponse:
    table = find_table(request, table_id)
    if table.match:  # People are invited to a match, and never to its table.
        return redirect("match", table.match.id)
    link = request.build_absolute_uri(reverse("table", args=[table_id]))
    return render_dialog(request, "table/invite.html", {"table": table, "link": link})


def render_dialog(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """A dialog over the table or, without JavaScript, a page of its own."""
    frame = "table/dialog.html" if is_htmx(request) else "table/dialog_page.html"
    return render(request, template, context | {"frame": frame})


def _coach_modes(table: TableView, player: Player | None) -> list[tuple[str, str]]:
    """A match gives no hints. A player who has them on keeps that setting for other tables."""
    if table.match is None:
        return Player.Coach.choices
    has_hints = player is not None and player.coach == Player.Coach.BEFORE
    remarks = Player.Coach.BEFORE if has_hints else Player.Coach.AFTER
    return [(Player.Coach.OFF, Player.Coach.OFF.label), (remarks, Player.Coach.AFTER.label)]


def _typed(form: QueryDict, table: TableView) -> str | None:
    """What goes back in the box that the table now shows."""
    return form.get("count" if table.practice and table.practice.is_asking else "amount")


def _stake(form: QueryDict) -> int:
    return parse_dollars(form.get("repeat") or form.get("amount", ""))


def _move(form: QueryDict) -> Move:
    if form.get("action") == Action.INSURE:
        return Move(Action.INSURE, parse_dollars(form.get("amount", "")))
    return parse_move(form.get("action", ""))


def _is_last_move(request: HttpRequest, table: TableView) -> bool:
    """Whether the form repeats the last bet or decision that the player made."""
    you = table.you
    if you is None or you.last_step != request.POST.get("step"):
        return False
    yours = table.round.yours if table.round else None
    if you.waiting_bet is not None:
        return "action" not in request.POST and you.waiting_bet == _stake(request.POST)
    if table.round is None or yours is None:
        return False
    made = [each for each in table.round.actions if each.seat == yours.seat]
    if "action" not in request.POST:
        return not made and yours.bet == _stake(request.POST)
    return bool(made) and Move(Action(made[-1].action), made[-1].amount) == _move(request.POST)


def _step(request: HttpRequest) -> str:
    if step := request.POST.get("step"):
        return step
    raise Invalid("The form did not say which decision it is for. Please try again.")


def run_command(
    request: HttpRequest, table_id: str, command: Callable[[Player], Played]
) -> HttpResponse:
    try:
        player = viewer(request)
        if player is None:
            raise Forbidden("You are signed out. Sign in again to go on playing.")
        played = command(player)
    except Table.DoesNotExist:
        raise Http404 from None
    except Refusal as refusal:
        table = find_table(request, table_id)
        is_stale = isinstance(refusal, Stale)
        # Only a plain form can be sent twice. A stale move from htmx comes from another tab.
        if is_stale and not is_htmx(request) and _is_last_move(request, table):
            return redirect("table", table_id)
        typed = None if is_stale else _typed(request.POST, table)
        return render_table(request, table, notice=str(refusal), typed=typed)
    if "X-Live" in request.headers:  # The page is about to get the table from its socket.
        return HttpResponse(status=204, headers={"X-Version": str(played.version)})
    return render_table(request, played.view()) if is_htmx(request) else redirect("table", table_id)


def find_table(request: HttpRequest, table_id: str) -> TableView:
    try:
        return play.current_table(table_id, viewer(request))
    except Table.DoesNotExist:
        raise Http404 from None


def find_watcher(request: HttpRequest, table: TableView) -> WatcherView:
    player = viewer(request)
    browser_removed = is_browser_removed(table.id, request.COOKIES)
    return read_watchers(table, [player], browser_removed=browser_removed)[player]


def render_table(request: HttpRequest, table: TableView, **extra: Any) -> HttpResponse:
    player = viewer(request)
    if table.you is None:
        extra["watcher"] = find_watcher(request, table)
    if is_htmx(request):
        screen = render_felt(table) + render_controls(table, player, **extra)
        return HttpResponse(screen, headers={"X-Now": str(timezone.now().timestamp())})
    for message in messages.get_messages(request):
        extra.setdefault("notice", str(message))
    context = page_context(table, extra.get("watcher")) | {
        "deal": "deal" in request.GET,
        "felt": render_felt(table),
        "controls": render_controls(table, player, csrf_token=get_token(request), **extra),
    }
    return render(request, "table/table.html", context)


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))
