"""Tells a player in a match what the table did while they were silent or away."""

from games.engine.money import format_money
from games.engine.moves import Action
from games.models import Decision
from games.selectors.public.match import TableMatchView
from games.selectors.public.round import ActionView
from games.selectors.public.table import TableView, YouView


def done_for_you(table: TableView, match: TableMatchView, you: YouView) -> str:
    """Empty once the player has made a move of their own since."""
    stack = match.stacks_by_seat[you.seat]
    moves = _own_moves(table, you)
    deeds = _deeds(table, you, moves)
    sentences = []
    if stack.is_away and not (stack.sits_out or match.over):
        sentences.append("You are away until you bet.")
    elif deeds and stack.is_away:
        sentences.append("You were away.")
    elif deeds and (you.missed_bet or moves[-1].by == Decision.By.CLOCK):
        sentences.append("Time ran out.")
    if deeds:
        sentences.append(f"The table {_listed(deeds)} for you.")
    return " ".join(sentences)


def what_leaving_did(match: TableMatchView) -> str:
    if match.is_duplicate:
        return "Your entry is kept. You can come back and play on until the match ends."
    return "Your seat in the match is kept. The table plays for you until you come back and bet."


def _own_moves(table: TableView, you: YouView) -> list[ActionView]:
    if table.round is None:
        return []
    return [made for made in table.round.actions if made.seat == you.seat]


def _deeds(table: TableView, you: YouView, moves: list[ActionView]) -> list[str]:
    yours = table.round.yours if table.round else None
    if yours is None or you.waiting_bet is not None:
        return []
    if moves and moves[-1].is_own:
        return []
    deeds = []
    if you.missed_bet:
        deeds.append(f"bet {format_money(yours.bet)}" if yours.bet else "dealt")
    left_to_table = [made for made in moves if not made.is_own]
    # A player with no chips left has no insurance to decline.
    if any(made.action == Action.DECLINE and made.available_funds for made in left_to_table):
        deeds.append("declined insurance")
    if any(made.action == Action.STAND for made in left_to_table):
        deeds.append("stayed")
    return deeds


def _listed(deeds: list[str]) -> str:
    *others, last = deeds
    return f"{', '.join(others)} and {last}" if others else last
