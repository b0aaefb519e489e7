"""Renders the felt and the controls from the public view, for pages and pushes alike."""

from typing import Any

from django.conf import settings
from django.utils.safestring import SafeString

from games.display.reactions import REACTIONS
from games.display.story import tell
from games.engine.settlement import result_sign
from games.models import Player
from games.selectors.public.match import TableMatchView
from games.selectors.public.round import SeatView
from games.selectors.public.table import TableView, YouView
from games.selectors.public.watchers import WatcherView

from .absence import done_for_you
from .buttons import buttons_for
from .chips import CHIPS, chips_for
from .furniture import levels_at, printed_rules, shoe_and_tray
from .jinja import render_part
from .match import match_name, news_of, progress_of, why_over
from .offer import offer_for
from .places import is_expected_to_bet, own_seats, places_at
from .remarks import remarks
from .stakes import result_beat

WINNERS = {1: "player", 0: "push", -1: "dealer"}
HEADLINES = {"player": "Player Wins", "dealer": "Dealer Wins", "push": "Push"}


def is_classic(table: TableView) -> bool:
    return table.seats == 1 and not table.limits.has_stakes and table.rules.hit_and_stand_only


def page_context(table: TableView, watcher: WatcherView | None) -> dict[str, Any]:
    """What the page around the felt and the controls shows."""
    return {
        "table": table,
        "title": _title(table),
        "classic": is_classic(table),
        "sitting": sitting_net(table),
        "role": _role(table, watcher),
        "chips": CHIPS,
        "reactions": REACTIONS,
        "turn_seconds": settings.TURN_SECONDS,
    }


def _title(table: TableView) -> str:
    if table.practice:
        return "Practice table"
    return match_name(table.match) if table.match else table.casino.name


def sitting_net(table: TableView) -> int | None:
    if table.you is None or table.match or not table.limits.has_stakes:
        return None
    return next(sitter.net for sitter in table.players if sitter.seat == table.you.seat)


def render_felt(table: TableView) -> SafeString:
    """At a shared table it is the same for every viewer, and the page marks its own seat."""
    round_ = table.round
    classic = is_classic(table)
    beat = result_beat(round_) if round_ else None
    hides_totals = table.practice is not None and table.practice.setup.hides_totals
    context: dict[str, Any] = {
        "table": table,
        "round": round_,
        "classic": classic,
        "story": tell(round_, by_name=table.shared, totals=not hides_totals) if round_ else [],
        "hides_totals": hides_totals,
    }
    if table.match:
        context["progress"] = progress_of(table.match, beat)
    if not classic:
        context |= {
            "places": places_at(table),
            "result_beat": beat,
            "status": _status(table) if table.shared else "",
            "printed_rules": printed_rules(table.rules, table.limits.has_stakes),
            "shoe_and_tray": shoe_and_tray(levels_at(table)),
        }
    return render_part("felt", context)


def render_controls(
    table: TableView,
    viewer: Player | None,
    *,
    watcher: WatcherView | None = None,
    notice: str = "",
    typed: str | None = None,
    csrf_token: str = "",
) -> SafeString:
    """One viewer's buttons and remarks from the coach.

    `watcher` is for a viewer without a seat. `notice` says why a form was refused, and `typed` is
    the amount or the nickname that it was sent with.
    """
    if watcher and notice == watcher.barred:
        notice = ""  # The controls say so anyway.
    if table.you and table.match and table.match.over:
        notice = ""  # Whatever was refused, the controls give the cause: play is over.
    context: dict[str, Any] = {
        "table": table,
        "classic": is_classic(table),
        "viewer": viewer,
        "coach": remarks(table, viewer),
        "notice": notice,
        "typed": typed,
        "csrf_token": csrf_token,
        "you": table.you,
        "watcher": watcher,
        "role": _role(table, watcher),
    }
    if table.you:
        context |= _for_a_seat(table, table.you)
    if table.match:
        context["news"] = news_of(table, table.match)
        context["why_over"] = why_over(table.match) if table.match.over else ""
        context["has_match_dock"] = _has_match_dock(table, table.match)
    return render_part("controls", context)


def _for_a_seat(table: TableView, you: YouView) -> dict[str, Any]:
    yours = table.round.yours if table.round else None
    context: dict[str, Any] = {
        "own_seats": own_seats(table, you),
        "awaited": _is_awaited(table, you),
        "net": sitting_net(table),
        "buttons": buttons_for(table.rules),
        "even_money": yours is not None and _is_even_money(table, you, yours),
    }
    if table.match:
        context["done_for_you"] = done_for_you(table, table.match, you)
    if "bet" in you.legal and not table.is_duplicate:
        context["chips"] = chips_for(table.limits)
        context["offer"] = offer_for(table.limits, you, yours)
    if yours and yours.net is not None:
        outcomes = [hand.outcome for hand in yours.hands]
        winner = WINNERS[result_sign(yours.bet, yours.net, outcomes)]
        context["winner"] = winner
        context["headline"] = HEADLINES[winner]
    return context


def _has_match_dock(table: TableView, match: TableMatchView) -> bool:
    """Deciding, and choosing a bet, are done as at any table. Classic has its banner instead."""
    if table.you is None:
        return True
    if table.you.in_round or is_classic(table):
        return False
    return match.over or match.is_duplicate or table.you.shortfall is not None


def _role(table: TableView, watcher: WatcherView | None) -> str:
    """Decides what an empty seat offers this viewer."""
    if table.you:
        return "host" if table.you.is_host and not table.practice else "player"
    may_sit = watcher and table.has_room and not watcher.shortfall and not watcher.barred
    return "visitor" if may_sit else "watcher"


def _status(table: TableView) -> str:
    """What the table waits for, when it is not one seat's turn."""
    if table.phase == "insurance":
        return "Insurance?"
    if table.practice and table.practice.is_asking:
        return "The count?"
    if table.practice and table.practice.is_over:
        return "End of the shoe"
    people = [sitter for sitter in table.players if is_expected_to_bet(table, sitter)]
    if table.match and not people:
        return "Next deal in"
    placed = sum(sitter.has_bet for sitter in people)
    if not table.limits.has_stakes:
        return f"{placed} of {len(people)} are ready" if placed else "Who is ready?"
    return f"{placed} of {len(people)} have bet" if placed else "Place your bets"


def _is_awaited(table: TableView, you: YouView) -> bool:
    """Whether the table is waiting for this player to decide or to bet."""
    can_move = bool(you.legal) and you.shortfall is None
    return can_move and (you.in_round or table.deadline is not None)


def _is_even_money(table: TableView, you: YouView, seat: SeatView) -> bool:
    """A blackjack that pays 3 to 2 and is insured in full wins 1 to 1 whatever the dealer has."""
    in_full = you.max_insurance == seat.bet // 2
    return in_full and seat.hands[0].total == 21 and table.rules.blackjack_pays == "3:2"
