"""The seats on the arc: whoever sits at each, and the cards and chips that lie there."""

from dataclasses import dataclass
from functools import lru_cache
from unicodedata import east_asian_width

from games.display.coaching import LABELS
from games.engine.events import Decided
from games.engine.moves import Action
from games.selectors.public.round import RoundView, SeatView
from games.selectors.public.table import SitterView, TableView, YouView

from .match import Standing, standings_of
from .stakes import Stakes, result_beat, stakes_of

# Names wider than this many narrow letters are set in smaller type, so that none is cut short.
LONG_NAME = 9
LONGEST_NAME = 16


@dataclass
class Place:
    number: int
    sitter: SitterView | None
    play: SeatView | None = None
    stakes: Stakes | None = None
    calls: str = ""
    """Each decision after its beat, such as `12:Double`, for the browser to call out."""
    is_awaited: bool = False
    """Whether the clock, if there is one, runs for this seat."""
    standings: list[Standing] | None = None
    """In a match. Its waiting bet is hidden there, even if the view is the bettor's own."""

    @property
    def occupant(self) -> SeatView | SitterView | None:
        return self.play or self.sitter

    @property
    def has_leavers_cards(self) -> bool:
        if self.play is None:
            return False
        return self.sitter is None or self.sitter.wallet_id != self.play.wallet_id


def places_at(table: TableView) -> list[Place]:
    sitters = {sitter.seat: sitter for sitter in table.players}
    places = [Place(number, sitters.get(number)) for number in range(1, table.seats + 1)]
    round_ = table.round
    if round_:
        for index, play in enumerate(round_.seats):
            place = places[play.seat - 1]
            place.play = play
            if _is_cleared_away(table, place):
                place.play = None
            else:
                place.stakes = stakes_of(round_, index)
                place.calls = _calls(round_, index) if table.shared else ""
    if table.shared:
        for place in places:
            place.is_awaited = _is_awaited(table, place)
    if table.match:
        beat = result_beat(round_) if round_ else None
        for stack in table.match.stacks:
            places[stack.seat - 1].standings = standings_of(table, stack, beat)
    return places


def is_expected_to_bet(table: TableView, sitter: SitterView) -> bool:
    """Computers bet at the deal, and a match waits for nobody who is away or sits out."""
    if sitter.is_computer:
        return False
    if table.match is None or sitter.has_bet:
        return True
    stack = table.match.stacks_by_seat[sitter.seat]
    return not (stack.is_away or stack.sits_out)


def own_seats(table: TableView, you: YouView) -> list[int]:
    """The places that the page marks as the viewer's.

    A player who leaves and sits down again in mid-round can have cards at one seat and sit at
    another. A seat where a leaver's cards still lie is not the newcomer's until they are paid.
    """
    if table.round is None or table.phase == "betting":
        return [you.seat]
    own = [play.seat for play in table.round.seats if play.yours]
    if all(play.seat != you.seat for play in table.round.seats):
        own.append(you.seat)
    return own


def initial(name: str) -> str:
    """A letter or digit if there is one, because the first character of a flag is half of it."""
    return next((letter for letter in name if letter.isalnum()), name[0])


@lru_cache(1024)
def name_size(name: str) -> str:
    width = sum(map(_width_of, name))
    if width > LONGEST_NAME:
        return "longest"
    return "long" if width > LONG_NAME else "short"


def _width_of(letter: str) -> float:
    if east_asian_width(letter) in ("W", "F"):
        return 1.8
    return 1.4 if letter.isupper() or letter in "mw" else 1


def _is_cleared_away(table: TableView, place: Place) -> bool:
    """A settled hand stays on the felt until its player bets again or leaves."""
    if table.phase != "betting" or not table.shared:
        return False
    return place.has_leavers_cards or (place.sitter is not None and place.sitter.has_bet)


def _is_awaited(table: TableView, place: Place) -> bool:
    if place.sitter is None or place.sitter.is_computer:
        return False
    if table.phase == "betting":
        is_yet_to_bet = is_expected_to_bet(table, place.sitter) and not place.sitter.has_bet
        return is_yet_to_bet and table.deadline is not None
    return table.round is not None and place.number in table.round.awaited_seats


def _calls(round_: RoundView, index: int) -> str:
    calls = []
    for beat, event in enumerate(round_.log):
        if isinstance(event, Decided) and event.seat == index:
            is_empty_insurance = event.move.action is Action.INSURE and not event.move.amount
            action = Action.DECLINE if is_empty_insurance else event.move.action
            calls.append(f"{beat}:{LABELS[action]}")
    return " ".join(calls)
