"""The one public view of a table: no hole card, no undealt card and no live seed."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from games.engine.bet_limits import BetLimits
from games.engine.cards import DECK
from games.engine.errors import Refusal
from games.engine.legality import objection
from games.engine.moves import Action
from games.engine.rules import Rules
from games.models import Casino, Player, Seat
from games.models.practice import PracticeState
from games.selectors.snapshot import snapshot
from games.selectors.state import TableState, load_table
from games.selectors.wallet import Shortfall, shortfall_at, was_topped_up

from .labels import Labels, labels_at
from .match import TableMatchView, table_match_view
from .round import RoundView, round_view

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
    wallet_id: int
    name: str
    nickname: str | None
    label: str
    """What pages call the player. It is the same in the round's seats."""
    bet: int | None
    """Placed and not yet dealt. In a match only its own player sees it."""
    has_bet: bool
    key: int
    """Names this stay in the seat. Whoever takes the seat next has another."""
    is_computer: bool
    is_host: bool
    net: int
    """Won or lost in this sitting."""


@dataclass(frozen=True)
class YouView:
    seat: int
    is_host: bool
    balance: int
    topped_up: bool
    shortfall: Shortfall | None
    """Set when the player has no stake here, and too little for the next bet."""
    legal: list[str]
    unavailable: dict[str, str]
    """The reason for each action that is not legal."""
    max_insurance: int
    in_round: bool
    hinted: bool
    """Whether the round in play was dealt with hints on."""
    waiting_bet: int | None
    missed_bet: bool
    """In a match, whether the table placed the player's last bet for them."""
    may_retire: bool
    step: str
    last_step: str


@dataclass(frozen=True)
class TableView:
    id: str
    version: int
    casino: Casino
    rules: Rules
    limits: BetLimits
    custom: bool
    seats: int
    listed: bool
    entry: str
    may_add_computer: bool
    closed: bool
    phase: str
    deadline: datetime | None
    next_commitment: str
    shoes_used: int
    shoe: ShoeDepth | None
    players: list[SitterView]
    idle_seat_at: datetime | None
    """At a full table, when a newcomer may take the seat of a player who does not bet."""
    round: RoundView | None
    you: YouView | None
    match: TableMatchView | None
    practice: PracticeState | None = None

    @property
    def shared(self) -> bool:
        return self.seats > 1

    @property
    def is_duplicate(self) -> bool:
        """Whether it is an entrant's table in a duplicate match or the daily."""
        return self.match is not None and self.match.is_duplicate

    @property
    def runs_down_a_shoe(self) -> bool:
        """Otherwise each round has a fresh shuffle."""
        return bool(self.rules.penetration) and not self.is_duplicate

    @property
    def has_room(self) -> bool:
        """A computer gives up its seat to a person."""
        if self.match or self.practice:
            return False
        if self.idle_seat_at:
            return self.idle_seat_at <= timezone.now()
        people = [each for each in self.players if not each.is_computer]
        return not self.closed and len(people) < self.seats


def read_table(table_id: str, viewer: Player | None) -> TableView:
    with snapshot():
        state = load_table(table_id)
        state.check_visible_to(viewer)
        return table_view(state, viewer)


def table_view(state: TableState, viewer: Player | None) -> TableView:
    table = state.table
    live = state.live_round
    seat = state.seat_of(viewer)
    idlest = state.idlest_seat() if len(state.people) == table.seat_count else None
    labels = labels_at(state.seats, state.round.bets if state.round else [])
    has_free_seat = len(state.seats) < table.seat_count
    return TableView(
        id=table.pk,
        version=table.version,
        casino=table.casino,
        rules=live.game.rules if live else table.rules,
        limits=table.limits,
        custom=table.is_custom,
        seats=table.seat_count,
        listed=table.listed,
        entry=table.entry,
        may_add_computer=has_free_seat and not (live or table.closed_at or state.match),
        closed=table.closed_at is not None,
        phase=live.game.phase.value if live else "betting",
        deadline=table.deadline,
        next_commitment=table.next_commitment,
        shoes_used=state.shoes_used,
        shoe=_shoe_depth(state),
        players=[_sitter_view(state, each, labels, is_yours=each is seat) for each in state.seats],
        idle_seat_at=idlest.held_until if idlest else None,
        round=round_view(state.round, viewer, labels=labels) if state.round else None,
        you=you_view(state, seat) if seat else None,
        match=table_match_view(state, state.match) if state.match else None,
        practice=table.practice,
    )


def _sitter_view(state: TableState, seat: Seat, labels: Labels, *, is_yours: bool) -> SitterView:
    bet = seat.waiting_bet.amount if seat.waiting_bet else None
    return SitterView(
        seat=seat.number,
        wallet_id=seat.wallet_id,
        name=seat.wallet.owner_name,
        nickname=seat.wallet.owner_nickname,
        label=labels[seat.wallet_id],
        bet=None if state.match and not is_yours else bet,
        has_bet=bet is not None,
        key=seat.pk,
        is_computer=seat.wallet.is_computer,
        is_host=seat is state.host,
        net=seat.sitting_net(timezone.now()),
    )


def _shoe_depth(state: TableState) -> ShoeDepth | None:
    shoe = state.live_shoe
    if state.round is None or shoe is None:
        return None
    size = shoe.decks * len(DECK)
    return ShoeDepth(shoe.pk, shoe.commitment, size, size - state.round.row.end)


def you_view(state: TableState, seat: Seat) -> YouView:
    balance = seat.wallet.balance
    objections: dict[str, Refusal | None] = {"bet": state.objection_to_betting(seat)}
    max_insurance = 0
    hinted = False
    not_in_round = state.objection_to_acting(seat)
    if not_in_round:
        objections |= dict.fromkeys(ACTIONS, not_in_round)
    else:
        round_, index = state.place_in_round(seat)
        hinted = round_.bets[index].hinted
        game = round_.game.with_funds(index, balance)
        objections |= {name: objection(game, index, action) for name, action in ACTIONS.items()}
        if game.seats[index].insurance_pending:
            max_insurance = game.seats[index].max_insurance
    has_stake = not_in_round is None or seat.waiting_bet is not None
    return YouView(
        seat=seat.number,
        is_host=seat is state.host,
        balance=balance,
        topped_up=was_topped_up(seat.wallet),
        shortfall=None if has_stake else shortfall_at(state.table, seat.wallet),
        legal=[name for name, refusal in objections.items() if refusal is None],
        unavailable={name: str(refusal) for name, refusal in objections.items() if refusal},
        max_insurance=max_insurance,
        in_round=not_in_round is None,
        hinted=hinted,
        waiting_bet=seat.waiting_bet.amount if seat.waiting_bet else None,
        missed_bet=state.match is not None and seat.idle_rounds > 0,
        may_retire=state.objection_to_retiring() is None,
        step=seat.step,
        last_step=seat.step_after(seat.moves - 1),
    )
