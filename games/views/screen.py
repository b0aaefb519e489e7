"""Renders the felt and the controls from the public view, for pages and pushes alike."""

from dataclasses import dataclass
from typing import Any

from django.utils.safestring import SafeString

from games.engine.money import DOLLAR
from games.engine.settlement import lead
from games.models import Player
from games.selectors.public_round import SeatView
from games.selectors.public_table import SitterView, TableView, YouView
from games.selectors.story import tell

from .buttons import render_buttons
from .coach import remarks
from .jinja import render_part

WINNERS = {1: "player", 0: "push", -1: "dealer"}
HEADLINES = {"player": "Player Wins", "dealer": "Dealer Wins", "push": "Push"}


@dataclass(frozen=True)
class Place:
    """One of the table's seats: whoever sits there, and the cards that lie there."""

    number: int
    sitter: SitterView | None
    play: SeatView | None

    @property
    def name(self) -> str:
        return self.play.name if self.play else self.sitter.name if self.sitter else ""


def is_classic(table: TableView) -> bool:
    return table.seats == 1 and not table.casino.has_stakes and table.rules.hit_and_stand_only


def render_felt(table: TableView) -> SafeString:
    """At a shared table it is the same for every viewer, and the page marks its own seat."""
    context = {
        "table": table,
        "round": table.round,
        "classic": is_classic(table),
        "story": tell(table.round, by_name=table.shared) if table.round else [],
        "places": _places(table),
        "status": _status(table),
    }
    return render_part("felt", context)


def render_controls(
    table: TableView,
    viewer: Player | None,
    *,
    notice: str = "",
    typed: str | None = None,
    csrf_token: str = "",
) -> SafeString:
    """`notice` says why a move was refused, and `typed` is the amount that it was sent with."""
    yours, coach = table.round.yours if table.round else None, remarks(table, viewer)
    context: dict[str, Any] = {
        "table": table,
        "classic": is_classic(table),
        "viewer": viewer,
        "coach": coach,
        "notice": notice,
        "typed": typed,
        "csrf_token": csrf_token,
        "you": table.you,
        "yours": yours,
    }
    if yours and yours.net is not None and table.you:
        winner = WINNERS[lead(yours.bet, yours.net, (hand.outcome for hand in yours.hands))]
        context |= {"winner": winner, "headline": HEADLINES[winner]}
    if table.you:
        last_bet = table.you.waiting_bet or (yours.bet if yours else table.casino.min_bet)
        context |= {
            "buttons": render_buttons(table.rules, table.you, coach),
            "even_money": yours is not None and _is_even_money(table, yours),
            "last_bet": yours.bet if yours and "bet" in table.you.legal else None,
            "suggested_bet": last_bet // DOLLAR,
            "awaited": _is_awaited(table, table.you),
        }
    return render_part("controls", context)


def _places(table: TableView) -> list[Place]:
    sitters = {sitter.seat: sitter for sitter in table.players}
    plays = {seat.seat: seat for seat in table.round.seats} if table.round else {}
    if table.shared and table.phase == "betting":  # A leaver's cards go once they are paid.
        plays = {
            n: each for n, each in plays.items() if n in sitters and sitters[n].name == each.name
        }
    return [Place(n, sitters.get(n), plays.get(n)) for n in range(1, table.seats + 1)]


def _status(table: TableView) -> str:
    if table.round and (turn := table.round.turn):
        return f"{next(s.name for s in table.round.seats if s.seat == turn.seat)} to play"
    if table.phase == "insurance":
        return "Insurance?"
    placed = sum(sitter.bet is not None for sitter in table.players)
    if not table.casino.has_stakes:
        return f"{placed} of {len(table.players)} are ready"
    return f"{placed} of {len(table.players)} have bet" if placed else "Place your bets"


def _is_awaited(table: TableView, you: YouView) -> bool:
    return bool(you.legal) and (you.in_round or table.deadline is not None)


def _is_even_money(table: TableView, seat: SeatView) -> bool:
    """Insuring a blackjack pays 1 to 1 either way only at 3:2, and only if insured in full."""
    in_full = table.you is not None and table.you.max_insurance == seat.bet // 2
    return in_full and seat.hands[0].total == 21 and table.rules.blackjack_pays == "3:2"
