"""The one public view of a round: pages, JSON and the admin are all built from it."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from games.engine.cards import is_natural
from games.engine.events import Decided, Event
from games.engine.moves import INSURANCE_ANSWERS
from games.engine.records import to_record
from games.engine.rules import Rules
from games.engine.state import Seat
from games.models import Bet, Casino, Player, Round
from games.selectors.sealed import is_hidden_from
from games.selectors.snapshot import snapshot
from games.selectors.state import RoundState, round_state, with_play
from games.strategy.grades import Grade
from games.strategy.position import Unseen

from .cards import Felt, HandView
from .labels import Labels, labels_at


@dataclass
class SeatView:
    seat: int
    wallet_id: int
    """Tells whose cards these are, whoever sits at the seat now."""
    name: str
    nickname: str | None
    label: str
    """What pages call the player. No other at the table looks like it."""
    yours: bool
    bot: bool
    is_computer: bool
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
    available_funds: int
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
    awaited_seats: list[int]
    """The numbers of the seats that have something to decide."""
    dealer: HandView
    seats: list[SeatView]
    actions: list[ActionView]
    log: tuple[Event, ...]
    record: dict[str, Any] | None

    @property
    def yours(self) -> SeatView | None:
        return next((seat for seat in self.seats if seat.yours), None)

    @property
    def peeked_at(self) -> int | None:
        """The beat of the last answer to insurance, if the dealer then peeked at no blackjack."""
        if not self.rules.dealer_peeks or not (self.turn or self.settled):
            return None
        if is_natural(self.dealer.showing):
            return None
        answers = [
            beat
            for beat, event in enumerate(self.log)
            if isinstance(event, Decided) and event.move.action in INSURANCE_ANSWERS
        ]
        return max(answers, default=None)


def load_round(round_id: str, viewer: Player | None = None) -> RoundState:
    with snapshot():
        row = with_play(Round.objects.all()).get(pk=round_id)
        if is_hidden_from(viewer, row.table_id):
            raise Round.DoesNotExist
        return round_state(row)


def round_view(
    state: RoundState,
    viewer: Player | None,
    *,
    beats: int | None = None,
    labels: Labels | None = None,
) -> RoundView:
    """The round now, or as it lay after its first `beats` events. A table gives its `labels`."""
    labels = labels or labels_at([], state.bets)
    row = state.row
    game = state.game
    felt = Felt([bet.amount for bet in state.bets], game.log[:beats])
    seats = [_seat_view(bet, felt, index, viewer, labels) for index, bet in enumerate(state.bets)]
    is_latest = beats is None
    settled = game.settled and is_latest
    turn = game.turn if is_latest else None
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
        awaited_seats=[seats[index].seat for index in game.waiting_for] if is_latest else [],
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
            id=decision.pk,
            seat=decision.seat,
            action=decision.kind,
            amount=decision.amount,
            by=decision.by,
            is_own=decision.is_own,
            hinted=decision.hinted,
            at=decision.made_at,
            bet=bets[decision.seat],
            available_funds=decision.available_funds,
            stored_grade=decision.grade,
        )
        for decision in state.decisions
    ]


def _seat_view(bet: Bet, felt: Felt, index: int, viewer: Player | None, labels: Labels) -> SeatView:
    return SeatView(
        seat=bet.seat,
        wallet_id=bet.wallet_id,
        name=bet.wallet.owner_name,
        nickname=bet.wallet.owner_nickname,
        label=labels[bet.wallet_id],
        yours=bet.wallet.belongs_to(viewer),
        bot=bet.by_bot,
        is_computer=bet.wallet.is_computer,
        bet=bet.amount,
        insurance=felt.insurance[index],
        hands=felt.hands[index],
    )


def _add_results(view: SeatView, seat: Seat) -> None:
    view.net = seat.net
    view.insurance_net = seat.insurance_net
    for shown, hand in zip(view.hands, seat.hands, strict=True):
        shown.outcome = hand.outcome
        shown.net = hand.net
