"""What a table does by itself after a command."""

from games.engine.moves import Action as Decision
from games.engine.moves import Move
from games.models import Action
from games.selectors.state import RoundState

from . import rounds
from .locking import LockedTable


def carry_on(at: LockedTable) -> None:
    """Plays on until somebody who is still seated has something to decide."""
    while True:
        if round_ := at.live_round:
            absent = [i for i in round_.game.waiting_for if not at.seat_behind(round_.bets[i])]
            if not absent:
                return
            pass_for(at, round_, absent[0], Action.By.TABLE)
        elif at.seats and all(seat.waiting_bet for seat in at.seats):
            rounds.deal(at)
        else:
            return


def pass_for(at: LockedTable, round_: RoundState, index: int, by: str) -> None:
    """Declines or stands for a player who gives no answer."""
    decision = Decision.DECLINE if round_.game.seats[index].asked else Decision.STAND
    rounds.decide(at, round_, index, Move(decision), by)
