"""What a match's table does by itself. It stands in for `flow.py` there."""

from datetime import timedelta

from games.models import Seat, compiled_sql
from games.selectors.match_state import MatchState
from games.selectors.state import RoundState
from games.services import wallet

from . import clock, rounds, shoes, stand_ins
from .books import require_book
from .locking import LockedTable

# How long the last person to run out of chips sees that round, before the computers play on.
LAST_LOOK = timedelta(seconds=10)
# They then play this many rounds in a transaction at most, so that other tables' moves get a turn.
COMPUTERS_ROUNDS_AT_ONCE = 5


def play_timeouts(locked: LockedTable, match: MatchState) -> None:
    """The silent bet the minimum, decline and stand. So do hands left open at the match's end."""
    if match.has_ended:
        advance_table(locked, match)
    elif clock.has_run_out(locked.table.deadline):
        if locked.live_round:
            stand_ins.play_for_the_silent(locked, locked.live_round)
        else:
            _deal(locked, match)
        advance_table(locked, match)


def advance_table(locked: LockedTable, match: MatchState) -> None:
    """Plays on until a person has something to decide, or the last round is settled."""
    _play_on(locked, match)
    while _is_ready_to_deal(locked, match):
        _deal(locked, match)
        _play_on(locked, match)
    if locked.live_round is None and _is_played_out(locked, match):
        _close(locked, match)
    clock.set_deadline(locked)
    if locked.table.deadline and not _people_with_chips(locked, match):
        pause = timedelta(0) if _only_computers_played(locked) else LAST_LOOK
        locked.table.deadline = min(locked.table.deadline, locked.now + pause)


def set_away(match: MatchState, seat: Seat, *, is_away: bool) -> None:
    """Nobody waits for an entrant of a duplicate match, so their open hand can wait for them."""
    entrant = match.entrants[seat.wallet_id]
    if entrant.is_away != is_away and not match.row.is_duplicate:
        entrant.is_away = is_away
        compiled_sql.update(entrant, "is_away")


def note_own_bet(match: MatchState, seat: Seat) -> None:
    set_away(match, seat, is_away=False)
    if seat.idle_rounds:
        seat.idle_rounds = 0
        compiled_sql.update(seat, "idle_rounds")


def _people_with_chips(locked: LockedTable, match: MatchState) -> list[Seat]:
    return [seat for seat in locked.people if match.can_cover(seat.wallet_id)]


def _only_computers_played(locked: LockedTable) -> bool:
    """Whether that is so of the round on the felt."""
    return locked.round is not None and all(bet.wallet.is_computer for bet in locked.round.bets)


def _is_played_out(locked: LockedTable, match: MatchState) -> bool:
    """Staff can take seats away, and that may leave nobody to play on."""
    if match.is_over or not locked.people:
        return True
    return not any(match.can_cover(seat.wallet_id) for seat in locked.seats)


def _is_ready_to_deal(locked: LockedTable, match: MatchState) -> bool:
    if locked.live_round or _is_played_out(locked, match):
        return False
    bettors = _people_with_chips(locked, match)
    if not bettors:  # The clock deals the first of each batch of the computers' rounds.
        is_batch_done = match.rounds_played % COMPUTERS_ROUNDS_AT_ONCE == 0
        return _only_computers_played(locked) and not is_batch_done
    # If everyone is away the clock deals, which leaves them time to come back.
    awaited = [seat for seat in bettors if match.waits_for(seat.wallet_id)]
    return bool(awaited) and all(seat.waiting_bet for seat in awaited)


def _deal(locked: LockedTable, match: MatchState) -> None:
    if locked.computers:
        require_book(locked.table.rules)  # Better to wait for it now than with a clock running.
    for seat in locked.seats:
        if not seat.waiting_bet and match.can_cover(seat.wallet_id):
            rounds.place_bet(locked, seat, locked.table.limits.min_bet)
            seat.idle_rounds += 1
            compiled_sql.update(seat, "idle_rounds")
    rounds.deal(locked)


def _play_on(locked: LockedTable, match: MatchState) -> None:
    stand_ins.play_for_computers_and_leavers(locked)
    if locked.just_settled:
        _record_results(match, locked.just_settled)
        locked.just_settled = None
        if match.row.is_duplicate:
            shoes.retire(locked)


def _record_results(match: MatchState, settled: RoundState) -> None:
    """What the round's mistakes cost is added by the coach, after the commit."""
    for bet in settled.bets:
        entrant = match.entrants[bet.wallet_id]
        entrant.rounds += 1
        entrant.net += bet.net or 0
        entrant.is_bot = entrant.is_bot or bet.by_bot
        compiled_sql.update(entrant, "rounds", "net", "is_bot")


def _close(locked: LockedTable, match: MatchState) -> None:
    """People keep their seats, so that the table still shows them their chips."""
    for seat in locked.seats:
        if seat.waiting_bet:
            wallet.refund(seat.waiting_bet, locked.now)
            seat.last_bet = None
            compiled_sql.update(seat, "last_bet")
    if not locked.people:
        locked.table.seats.all().delete()
        locked.seats.clear()
    shoes.retire(locked)
    locked.table.closed_at = locked.table.closed_at or locked.now
    if not match.row.is_duplicate and match.row.ended_at is None:
        match.has_ended = True
        match.row.ended_at = locked.now
        compiled_sql.update(match.row, "ended_at")
