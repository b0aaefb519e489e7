"""The moves that a table makes for computers and for people who are not there."""

from games.engine.moves import Action, Move
from games.models import Bet, Decision
from games.selectors.state import RoundState

from . import computers, rounds
from .locking import LockedTable


def play_for_computers_and_leavers(locked: LockedTable) -> None:
    round_ = locked.live_round
    while round_:
        awaited = round_.game.waiting_for
        by_book = [index for index in awaited if round_.bets[index].wallet.is_computer]
        leavers = [index for index in awaited if _has_left(locked, round_.bets[index])]
        if by_book:
            computers.decide(locked, round_, by_book[0])
        elif leavers:
            _decline_or_stand(locked, round_, leavers[0], Decision.By.TABLE)
        else:
            return


def play_for_the_silent(locked: LockedTable, round_: RoundState) -> None:
    for index in round_.game.waiting_for:
        _decline_or_stand(locked, round_, index, Decision.By.CLOCK)


def _has_left(locked: LockedTable, bet: Bet) -> bool:
    if locked.match and not locked.match.waits_for(bet.wallet_id):
        return True
    return locked.seat_behind(bet) is None


def _decline_or_stand(locked: LockedTable, round_: RoundState, index: int, by: str) -> None:
    action = Action.DECLINE if round_.game.seats[index].insurance_pending else Action.STAND
    rounds.decide(locked, round_, index, Move(action), by)
