"""The one public view of a table: no hole card, no undealt card and no live seed."""

from dataclasses import dataclass
from datetime import datetime

from games.engine.cards import DECK
from games.engine.errors import Refusal
from games.engine.legality import objection
from games.engine.moves import Action
from games.engine.rules import Rules
from games.models import Casino, Player, Seat

from .public_round import RoundView, round_view
from .snapshot import snapshot
from .state import TableState, load_table
from .wallet import balance_of, was_topped_up

ACTIONS = {action.value: action for action in Action}


@dataclass(frozen=True)
class ShoeDepth:
    id: str
    commitment: str
    size: int
    remaining: int


@dataclass(frozen=True)
class SitterView:
    seat: int
    name: str
    bet: int | None


@dataclass(frozen=True)
class YouView:
    seat: int
    balance: int
    topped_up: bool
    legal: list[str]
    unavailable: dict[str, str]
    """The reason for each action that is not legal."""
    max_insurance: int
    in_round: bool
    waiting_bet: int | None
    may_retire: bool
    step: str


@dataclass(frozen=True)
class TableView:
    id: str
    version: int
    casino: Casino
    rules: Rules
    custom: bool
    seats: int
    listed: bool
    closed: bool
    phase: str
    deadline: datetime | None
    next_commitment: str
    shoes_used: int
    shoe: ShoeDepth | None
    players: list[SitterView]
    round: RoundView | None
    you: YouView | None

    @property
    def shared(self) -> bool:
        return self.seats > 1

    @property
    def has_room(self) -> bool:
        return not self.closed and len(self.players) < self.seats


def read_table(table_id: str, viewer: Player | None) -> TableView:
    with snapshot():
        state = load_table(table_id)
        return table_view(state, viewer, balance_of(viewer) if state.seat_of(viewer) else 0)


def table_view(state: TableState, viewer: Player | None, balance: int) -> TableView:
    table, live, seat = state.table, state.live_round, state.seat_of(viewer)
    return TableView(
        id=table.pk,
        version=table.version,
        casino=table.casino,
        rules=live.game.rules if live else table.next_rules,
        custom=table.custom_rules is not None,
        seats=table.seat_count,
        listed=table.listed,
        closed=table.closed_at is not None,
        phase=live.game.phase.value if live else "betting",
        deadline=table.deadline,
        next_commitment=table.next_commitment,
        shoes_used=state.shoes_used,
        shoe=_shoe_depth(state),
        players=[
            SitterView(s.number, s.player.username, s.waiting_bet.amount if s.waiting_bet else None)
            for s in state.seats
        ],
        round=round_view(state.round, viewer) if state.round else None,
        you=you_view(state, seat, balance) if seat else None,
    )


def _shoe_depth(state: TableState) -> ShoeDepth | None:
    if state.round is None or (shoe := state.live_shoe) is None:
        return None
    size = shoe.decks * len(DECK)
    return ShoeDepth(shoe.pk, shoe.commitment, size, size - state.round.row.end)


def you_view(state: TableState, seat: Seat, balance: int) -> YouView:
    objections: dict[str, Refusal | None] = {"bet": state.objection_to_betting(seat)}
    max_insurance = 0
    if outside := state.objection_to_acting(seat):
        objections |= dict.fromkeys(ACTIONS, outside)
    else:
        round_, index = state.place_in_round(seat)
        game = round_.game.with_funds(index, balance)
        objections |= {name: objection(game, index, action) for name, action in ACTIONS.items()}
        max_insurance = game.seats[index].max_insurance if game.seats[index].asked else 0
    return YouView(
        seat=seat.number,
        balance=balance,
        topped_up=was_topped_up(seat.player, balance),
        legal=[name for name, refusal in objections.items() if refusal is None],
        unavailable={name: str(refusal) for name, refusal in objections.items() if refusal},
        max_insurance=max_insurance,
        in_round=outside is None,
        waiting_bet=seat.waiting_bet.amount if seat.waiting_bet else None,
        may_retire=state.objection_to_retiring() is None,
        step=seat.step,
    )
