"""A seated player's commands. One that carries a `step` is carried out at most once."""

from collections.abc import Callable
from typing import NamedTuple

from games.engine.errors import Invalid
from games.engine.money import format_money
from games.engine.moves import Move
from games.engine.play import check_bet, check_covered
from games.engine.shuffle import check_client_seed
from games.models import Action, Bet, Casino, LedgerEntry, Player, rows
from games.selectors.public_table import TableView

from . import rounds, shoes
from .flow import command_at


class Played(NamedTuple):
    """The table after a move. A page that is sent it by its socket needs only the version."""

    version: int
    view: Callable[[], TableView]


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
    with command_at(table_id) as at:
        seat = at.own_seat(player, step)
        check_client_seed(client_seed)
        if refusal := at.objection_to_betting(seat):
            raise refusal
        _check_limits(at.table.casino, amount)
        check_covered(amount, at.wallets.balance(player))
        placed = Bet(
            table=at.table,
            casino=at.table.casino,
            seat=seat.number,
            player=player,
            amount=amount,
            client_seed=client_seed,
            by_bot=bot,
        )
        seat.last_bet, seat.moves = rows.insert(placed), seat.moves + 1
        rows.update(seat, "last_bet", "moves")
        at.wallets.take(placed, LedgerEntry.Kind.BET, amount)
    return Played(at.table.version, lambda: at.view(player))


def act(
    table_id: str, player: Player, move: Move, *, step: str | None = None, bot: bool = False
) -> Played:
    with command_at(table_id) as at:
        round_, index = at.place_in_round(at.own_seat(player, step))
        rounds.decide(at, round_, index, move, Action.By.BOT if bot else Action.By.PLAYER)
    return Played(at.table.version, lambda: at.view(player))


def retire_shoe(table_id: str, player: Player) -> TableView:
    """Reveals the shoe's seed, so that the player can check it at once."""
    with command_at(table_id) as at:
        at.own_seat(player)
        if refusal := at.objection_to_retiring():
            raise refusal
        shoes.retire(at)
    return at.view(player)


def _check_limits(casino: Casino, amount: int) -> None:
    check_bet(amount)
    if amount and not casino.has_stakes:
        raise Invalid(f"{casino.name} is played without stakes, so the bet is 0.", "amount")
    if amount < casino.min_bet:
        raise Invalid(f"The minimum bet here is {format_money(casino.min_bet)}.", "amount")
    if casino.max_bet is not None and amount > casino.max_bet:
        raise Invalid(f"The maximum bet here is {format_money(casino.max_bet)}.", "amount")
