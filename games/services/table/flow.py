"""What a table does by itself: deal, and play for computers, the absent and the silent."""

from games.models import Bet, Decision, Departure, Seat, compiled_sql
from games.models.seat import MAX_IDLE_ROUNDS
from games.selectors.state import RoundState
from games.services import wallet

from . import clock, computers, match_flow, questions, rounds, shoes, stand_ins
from .locking import LockedTable


def play_timeouts(locked: LockedTable) -> None:
    """If the clock has run out, stands for whoever is to act, or deals to those who have bet."""
    if locked.match:
        match_flow.play_timeouts(locked, locked.match)
        return
    if not clock.has_run_out(locked.table.deadline):
        return
    round_ = locked.live_round
    if round_:
        stand_ins.play_for_the_silent(locked, round_)
    elif locked.waiting_bets:
        for seat in [seat for seat in locked.people if not seat.waiting_bet]:
            _count_idle_round(locked, seat, missed_bet=None)
        _deal(locked)
    advance_table(locked)


def advance_table(locked: LockedTable) -> None:
    """Plays on until a person who is seated has something to decide."""
    if locked.match:
        match_flow.advance_table(locked, locked.match)
        return
    if locked.live_round is None and locked.everyone_has_bet:
        _deal(locked)
    stand_ins.play_for_computers_and_leavers(locked)
    if locked.just_settled:
        _count_idle_players(locked, locked.just_settled)
        questions.after_round(locked, locked.just_settled)
        locked.just_settled = None
    if not locked.people and locked.table.closed_at is None:
        _close(locked)
    clock.set_deadline(locked)


def unseat(locked: LockedTable, seat: Seat, reason: str, missed_bet: Bet | None = None) -> None:
    """`missed_bet` is one that has just been settled. One that is still open is noted anyway."""
    if seat.waiting_bet:
        missed_bet = seat.waiting_bet
        wallet.refund(missed_bet, locked.now)
    elif locked.live_round:
        missed_bet = locked.live_round.bet_from(seat.wallet)
    details = {"reason": reason, "bet": missed_bet, "left_at": locked.now}
    Departure.objects.update_or_create(details, table=locked.table, player=seat.player)
    vacate(locked, seat)


def vacate(locked: LockedTable, seat: Seat) -> None:
    """Enough for a computer, which has no bet waiting. Its dealt hand is still played."""
    locked.seats.remove(seat)
    seat.delete()


def _deal(locked: LockedTable) -> None:
    computers.place_bets(locked)
    rounds.deal(locked)


def _close(locked: LockedTable) -> None:
    for seat in locked.computers:
        vacate(locked, seat)
    shoes.retire(locked)
    locked.table.closed_at = locked.now
    locked.table.practice = None


def _count_idle_players(locked: LockedTable, settled: RoundState) -> None:
    """A round is idle for a player if the clock made any of their moves in it."""
    silent_seats = {each.seat for each in settled.decisions if each.by == Decision.By.CLOCK}
    for bet in settled.bets:
        seat = locked.seat_behind(bet)
        if seat is None:
            continue
        if bet.seat in silent_seats:
            _count_idle_round(locked, seat, missed_bet=bet)
        elif seat.idle_rounds:
            seat.idle_rounds = 0
            compiled_sql.update(seat, "idle_rounds")


def _count_idle_round(locked: LockedTable, seat: Seat, missed_bet: Bet | None) -> None:
    seat.idle_rounds += 1
    if seat.idle_rounds >= MAX_IDLE_ROUNDS:
        unseat(locked, seat, Departure.Reason.IDLE, missed_bet)
    else:
        compiled_sql.update(seat, "idle_rounds")
