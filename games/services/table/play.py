"""The path of a move. A command at a table takes these steps, in one transaction:

lock, play what is overdue, check, apply, deal or settle, save. After the commit the coach grades
the move, and listeners are told.

A refusal rolls everything back, overdue turns included. The next command, the next look at the
table or the clock plays those again, with the same cards.
"""

from typing import NamedTuple

from games.engine.errors import InsufficientFunds, Invalid
from games.engine.money import format_money
from games.engine.moves import Move
from games.engine.play import check_bet, check_covered
from games.engine.shuffle import check_client_seed
from games.models import Decision, Player, Seat, Table, Wallet
from games.selectors.public.table import TableView, read_table, table_view
from games.selectors.state import TableState
from games.selectors.wallet import shortfall_at
from games.services import coach
from games.services.errors import Forbidden, Stale
from games.services.players import refuse_if_barred
from games.services.transactions import writing

from . import clock, match_flow, questions, rounds, shoes
from .books import fetching_books
from .flow import advance_table, play_timeouts
from .locking import lock_table, save_table
from .notices import announce
from .shortfalls import explain_shortfall


class Played(NamedTuple):
    """The table after a move. A page that gets the table from its socket needs no view."""

    state: TableState
    player: Player

    @property
    def version(self) -> int:
        return self.state.table.version

    def view(self) -> TableView:
        return table_view(self.state, self.player)


@fetching_books
def bet(
    table_id: str,
    player: Player,
    amount: int,
    *,
    client_seed: str = "",
    step: str | None = None,
    bot: bool = False,
) -> Played:
    """Places a bet, and deals if everyone seated has one."""
    with writing():
        locked = lock_table(table_id)
        play_timeouts(locked)
        seat = own_seat(locked, player, step)
        check_client_seed(client_seed)
        refusal = locked.objection_to_betting(seat)
        if refusal:
            raise refusal
        _check_amount(locked.table, seat.wallet, amount)
        rounds.place_bet(locked, seat, amount, client_seed=client_seed, by_bot=bot)
        if locked.match:
            match_flow.note_own_bet(locked.match, seat)
        advance_table(locked)
        save_table(locked)
    coach.grade_rounds(locked.rounds_to_grade)
    announce(locked)
    return Played(locked, player)


@fetching_books
def act(
    table_id: str, player: Player, move: Move, *, step: str | None = None, bot: bool = False
) -> Played:
    """Plays one decision, and settles the round if that was its last."""
    by = Decision.By.BOT if bot else Decision.By.PLAYER
    with writing():
        locked = lock_table(table_id)
        play_timeouts(locked)
        seat = own_seat(locked, player, step)
        round_, index = locked.place_in_round(seat)
        rounds.decide(locked, round_, index, move, by)
        advance_table(locked)
        save_table(locked)
    coach.grade_rounds(locked.rounds_to_grade)
    announce(locked)
    return Played(locked, player)


@fetching_books
def retire_shoe(table_id: str, player: Player) -> TableView:
    """Reveals the shoe's seed, so that the player can check it at once."""
    with writing():
        locked = lock_table(table_id)
        play_timeouts(locked)
        locked.check_visible_to(player)
        if locked.match is None:  # A match refuses everyone alike.
            own_seat(locked, player)
        refusal = locked.objection_to_retiring()
        if refusal:
            raise refusal
        shoes.retire(locked)
        questions.end_shoe(locked)
        save_table(locked)
    coach.grade_rounds(locked.rounds_to_grade)
    announce(locked)
    return table_view(locked, player)


@fetching_books
def play_overdue(table_id: str) -> None:
    """The clock's own command."""
    with writing():
        locked = lock_table(table_id)
        play_timeouts(locked)
        save_table(locked)
    coach.grade_rounds(locked.rounds_to_grade)
    announce(locked)


def current_table(table_id: str, viewer: Player | None) -> TableView:
    """The public view, once overdue turns are played."""
    table = read_table(table_id, viewer)
    outlived_its_match = table.match is not None and table.match.ended and not table.match.over
    if not (clock.has_run_out(table.deadline) or outlived_its_match):
        return table
    play_overdue(table_id)
    return read_table(table_id, viewer)


def own_seat(state: TableState, player: Player, step: str | None = None) -> Seat:
    """The player's seat, provided that it is still at the decision that `step` names.

    This is why a command that carries a step is carried out at most once.
    """
    state.check_visible_to(player)
    seat = state.seat_of(player)
    # A seat's player was read under the table's lock, and so is newer than the request's.
    refuse_if_barred(seat.player if seat and seat.player else player)
    if seat is None and state.table.closed_at:
        raise Forbidden("This table is closed.")
    if seat is None:
        raise Forbidden("You have no seat at this table.")
    if step and step != seat.step:
        raise Stale("That decision has already been made. This is the table now.")
    return seat


def _check_amount(table: Table, wallet: Wallet, amount: int) -> None:
    limits = table.limits
    check_bet(amount)
    if amount and not limits.has_stakes:
        raise Invalid(f"{table.casino.name} is played without stakes, so the bet is 0.", "amount")
    # A player who cannot cover the minimum is told so, since no other amount would help.
    shortfall = shortfall_at(table, wallet)
    if amount < limits.min_bet and shortfall:
        raise Invalid(explain_shortfall(shortfall), "amount")
    if amount < limits.min_bet:
        raise Invalid(f"The minimum bet here is {format_money(limits.min_bet)}.", "amount")
    if limits.max_bet is not None and amount > limits.max_bet:
        raise Invalid(f"The maximum bet here is {format_money(limits.max_bet)}.", "amount")
    if shortfall:
        raise InsufficientFunds(explain_shortfall(shortfall))
    check_covered(amount, wallet.balance)
