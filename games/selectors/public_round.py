"""The one public view of a round: pages, JSON and the admin are all built from it."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from games.engine.events import Event
from games.engine.records import to_record
from games.engine.rules import Rules
from games.engine.state import Seat
from games.models import Bet, Casino, Player, Round
from games.strategy.grades import Grade
from games.strategy.position import Unseen

from .felt import Felt, HandView
from .snapshot import snapshot
from .state import RoundState, round_state, with_play


@dataclass
class SeatView:
    seat: int
    name: str
    yours: bool
    bot: bool
    bet: int
    insurance: int
    hands: list[HandView]
    insurance_net: int | None = None
    net: int | None = None

    @property
    def staked(self) -> int:
        return sum(hand.stake for hand in self.hands) + self.insurance


@dataclass(frozen=True)
class TurnView:
    seat: int
    hand: int


@dataclass(frozen=True)
class ActionView:
    id: int
    seat: int
    action: str
    amount: int
    by: str
    is_own: bool
    hinted: bool
    at: datetime
    bet: int
    spare: int
    stored_grade: dict[str, Any] | None

    @cached_property
    def grade(self) -> Grade | None:
        return Grade.from_json(self.stored_grade) if self.stored_grade else None


@dataclass(frozen=True)
class RoundView:
    id: str
    shoe: str
    table: str | None
    """A table's id is its invitation, so only those who played here see it."""
    casino: Casino
    custom: bool
    rules: Rules
    dealt_at: datetime
    shuffled: bool
    unseen: Unseen
    """Before the deal. Every card of an earlier round has been shown."""
    settled: bool
    turn: TurnView | None
    dealer: HandView
    seats: list[SeatView]
    actions: list[ActionView]
    log: tuple[Event, ...]
    record: dict[str, Any] | None

    @property
    def yours(self) -> SeatView | None:
        return next((seat for seat in self.seats if seat.yours), None)


def load_round(round_id: str) -> RoundState:
    with snapshot():
        return round_state(with_play(Round.objects.all()).get(pk=round_id))


def round_view(state: RoundState, viewer: Player | None, *, beats: int | None = None) -> RoundView:
    """The round now, or as it lay after its first `beats` events."""
    row, game = state.row, state.game
    felt = Felt([bet.amount for bet in state.bets], game.log[:beats])
    seats = [_seat_view(bet, felt, index, viewer) for index, bet in enumerate(state.bets)]
    settled, turn = game.settled and beats is None, game.turn if beats is None else None
    if settled:
        for view, seat in zip(seats, game.seats, strict=True):
            _add_results(view, seat)
    if turn:
        seats[turn.seat].hands[turn.hand].active = True
    return RoundView(
        id=row.pk,
        shoe=row.shoe_id,
        table=row.table_id if any(seat.yours for seat in seats) else None,
        casino=row.casino,
        custom=row.custom,
        rules=game.rules,
        dealt_at=row.dealt_at,
        shuffled=row.start == 0,
        unseen=tuple(row.unseen),
        settled=settled,
        turn=TurnView(seats[turn.seat].seat, turn.hand) if turn else None,
        dealer=felt.dealer,
        seats=seats,
        actions=_action_views(state),
        log=game.log[:beats],
        record=to_record(game) if settled else None,
    )


def _action_views(state: RoundState) -> list[ActionView]:
    bets = {bet.seat: bet.amount for bet in state.bets}
    return [
        ActionView(
            *(a.pk, a.seat, a.kind, a.amount, a.by, a.is_own, a.hinted, a.made_at),
            *(bets[a.seat], a.spare, a.grade),
        )
        for a in state.actions
    ]


def _seat_view(bet: Bet, felt: Felt, index: int, viewer: Player | None) -> SeatView:
    return SeatView(
        seat=bet.seat,
        name=bet.player.username,
        yours=viewer is not None and bet.player_id == viewer.pk,
        bot=bet.by_bot,
        bet=bet.amount,
        insurance=felt.insurance[index],
        hands=felt.hands[index],
    )


def _add_results(view: SeatView, seat: Seat) -> None:
    view.net, view.insurance_net = seat.net, seat.insurance_net
    for shown, hand in zip(view.hands, seat.hands, strict=True):
        shown.outcome, shown.net = hand.outcome, hand.net
