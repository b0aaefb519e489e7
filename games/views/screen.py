"""What the table's templates need beyond the public view."""

from dataclasses import dataclass
from typing import Any

from games.engine.money import DOLLAR
from games.engine.rules import Rules
from games.engine.settlement import WINNER
from games.selectors.public_round import SeatView
from games.selectors.public_table import TableView
from games.selectors.story import tell

CHIPS = (10, 25, 50, 100, 250, 500)
HEADLINES = {"player": "Player Wins", "dealer": "Dealer Wins", "push": "Push"}


@dataclass(frozen=True)
class Button:
    action: str
    label: str
    key: str
    why_not: str | None


def felt_context(table: TableView) -> dict[str, Any]:
    classic = table.seats == 1 and not table.casino.has_stakes and table.rules.hit_and_stand_only
    return {
        "table": table,
        "round": table.round,
        "classic": classic,
        "story": tell(table.round) if table.round else [],
    }


def controls_context(table: TableView) -> dict[str, Any]:
    yours = table.round.yours if table.round else None
    context: dict[str, Any] = {"you": table.you, "yours": yours}
    if yours and yours.net is not None:
        winner = _winner(yours)
        context |= {"winner": winner, "headline": HEADLINES[winner]}
    if table.you:
        context |= {
            "buttons": [
                Button(action, label, key, table.you.unavailable.get(action))
                for action, label, key in _actions(table.rules)
            ],
            "chips": CHIPS,
            "even_money": yours is not None and _is_even_money(table, yours),
            "last_bet": yours.bet if yours else None,
            "suggested_bet": (yours.bet if yours else table.casino.min_bet) // DOLLAR,
        }
    return context


def _actions(rules: Rules) -> list[tuple[str, str, str]]:
    """An action that these rules never allow has no button."""
    return [
        ("hit", "Hit", "H"),
        ("stand", "Stay", "S"),
        *([("double", "Double", "D")] if rules.double_on != "none" else []),
        *([("split", "Split", "P")] if rules.max_hands > 1 else []),
        *([("surrender", "Surrender", "R")] if rules.surrender else []),
    ]


def _winner(seat: SeatView) -> str:
    """By the money or, without stakes, by the hands."""
    winners = [WINNER[hand.outcome] for hand in seat.hands if hand.outcome]
    lead = seat.net or 0 if seat.bet else winners.count("player") - winners.count("dealer")
    return "player" if lead > 0 else "dealer" if lead < 0 else "push"


def _is_even_money(table: TableView, seat: SeatView) -> bool:
    """Insuring a blackjack pays 1 to 1 either way only at 3:2, and only if insured in full."""
    in_full = table.you is not None and table.you.max_insurance == seat.bet // 2
    return in_full and seat.hands[0].total == 21 and table.rules.blackjack_pays == "3:2"
