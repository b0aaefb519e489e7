"""A match on the felt: the round that it has reached, and each seat's stack and place.

Once a round is settled each has two forms, and the browser changes them at the result's beat.
"""

from typing import NamedTuple

from games.engine.money import DOLLAR, format_money
from games.selectors.public.match import StackView, TableMatchView
from games.selectors.public.table import SitterView, TableView

ORDINALS = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th", 5: "5th"}
LARGE_UNITS = {"T": 10**12, "B": 10**9, "M": 10**6, "K": 10**3}


class Progress(NamedTuple):
    words: str
    rounds_played: int
    is_last_round: bool = False
    since: int | None = None
    until: int | None = None


class Standing(NamedTuple):
    place: str
    stack: str
    note: str
    since: int | None = None
    until: int | None = None


def match_name(match: TableMatchView) -> str:
    if match.is_daily:
        return "The daily"
    return "Duplicate match" if match.is_duplicate else "Table match"


def progress_of(match: TableMatchView, result_beat: int | None) -> list[Progress]:
    now = _progress_now(match)
    if result_beat is None:
        return [now]
    earlier = _progress_in(match.rounds_played, match)
    return [earlier._replace(until=result_beat), now._replace(since=result_beat)]


def standings_of(table: TableView, stack: StackView, result_beat: int | None) -> list[Standing]:
    now = _standing(table, stack, stack.stack, stack.place)
    earlier = _standing(table, stack, stack.stack_at_deal, stack.place_at_deal)
    if earlier == now:
        return [now]
    return [earlier._replace(until=result_beat), now._replace(since=result_beat)]


def news_of(table: TableView, match: TableMatchView) -> str:
    """For the live region, which says it whenever it changes."""
    news = f"{_progress_now(match).words}."
    own = match.stacks_by_seat[table.you.seat] if table.you else None
    if own and own.place and table.limits.has_stakes:
        return f"{news} You are {_ordinal(own.place)} with {format_money(own.stack)}."
    return news


def why_over(match: TableMatchView) -> str:
    if match.rounds_played == match.rounds:
        return "That was the last round."
    if not match.ended:
        return "This entry can play no more rounds."
    able_to_bet = [stack for stack in match.stacks if not stack.sits_out]
    if len(able_to_bet) <= 1 and not match.is_duplicate:
        return "Only one player can still bet." if able_to_bet else "Nobody can cover another bet."
    if match.rounds_played:
        return f"The match ended after round {match.rounds_played}."
    return "The match ended before a deal here."


def leaders_first(
    table: TableView, match: TableMatchView
) -> list[tuple[SitterView, StackView, str]]:
    """Each player at the table, with their stack and their place in words."""
    rows = []
    for sitter in table.players:
        stack = match.stacks_by_seat[sitter.seat]
        rows.append((sitter, stack, _ordinal(stack.place)))
    return sorted(rows, key=lambda row: -row[1].stack)


def short_money(cents: int) -> str:
    """Seven characters at most, to fit a seat on a phone. It never rounds up."""
    dollars = cents // DOLLAR
    if dollars < 1_000:
        return format_money(cents)
    if dollars < 100_000:
        return format_money(dollars * DOLLAR)
    letter = next(letter for letter, unit in LARGE_UNITS.items() if dollars >= unit)
    first_three_digits = dollars - dollars % 10 ** (len(str(dollars)) - 3)
    return f"${first_three_digits / LARGE_UNITS[letter]:g}{letter}"


def _progress_now(match: TableMatchView) -> Progress:
    if not match.over:
        return _progress_in(match.round, match)
    if match.is_duplicate and match.rounds_played == match.rounds:
        return Progress("All rounds played", match.rounds_played)
    return Progress("Match over" if match.ended else "Play is over", match.rounds_played)


def _progress_in(number: int, match: TableMatchView) -> Progress:
    if number == match.rounds:
        return Progress(f"Last round: {number} of {match.rounds}", number - 1, is_last_round=True)
    return Progress(f"Round {number} of {match.rounds}", number - 1)


def _standing(table: TableView, seat: StackView, stack: int, place: int | None) -> Standing:
    """Without stakes there are no chips, and so no places to tell apart."""
    note = ""
    if stack < table.limits.min_bet:
        note = "sits out"
    elif seat.is_away:
        note = "away"
    elif seat.is_bot:
        note = "bot"
    if not table.limits.has_stakes:
        return Standing("", "", note)
    return Standing(_ordinal(place), short_money(stack), note)


def _ordinal(place: int | None) -> str:
    return ORDINALS[place] if place else ""
