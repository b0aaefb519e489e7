"""An arranged round as the public view of a table, which exists only in memory."""

from collections.abc import Sequence

from django.utils import timezone

from games.engine.events import Decided
from games.engine.legality import objection
from games.engine.moves import Action
from games.engine.state import Round
from games.models import Decision, Game
from games.selectors.public.cards import Felt
from games.selectors.public.round import ActionView, RoundView, SeatView, TurnView
from games.selectors.public.table import SitterView, TableView, YouView
from games.strategy.position import full_shoe

from .step import Step

SEAT = 1
NAME = "You"


def table_after(game: Game, steps: Sequence[Step]) -> TableView:
    """The table at the last of these steps."""
    round_ = steps[-1].round
    net_by_shoe = {step.round.shoe: step.round.seats[0].net for step in steps if step.round}
    return TableView(
        id="first-hand",
        version=len(steps),
        casino=game.casino,
        rules=game.rules,
        limits=game.limits,
        custom=game.is_custom,
        seats=1,
        listed=False,
        entry="",
        may_add_computer=False,
        closed=False,
        phase=round_.phase.value if round_ and not round_.settled else "betting",
        deadline=None,
        next_commitment="",
        shoes_used=0,
        shoe=None,
        players=[_sitter(sum(net_by_shoe.values()))],
        idle_seat_at=None,
        round=_round_view(game, round_) if round_ else None,
        you=_you(round_),
        match=None,
    )


def _sitter(net: int) -> SitterView:
    return SitterView(
        seat=SEAT,
        wallet_id=0,
        name=NAME,
        nickname=None,
        label=NAME,
        bet=None,
        has_bet=False,
        key=0,
        is_computer=False,
        is_host=True,
        net=net,
    )


def _you(round_: Round | None) -> YouView:
    refusals = {action.value: objection(round_, 0, action) for action in Action} if round_ else {}
    return YouView(
        seat=SEAT,
        is_host=True,
        balance=0,
        topped_up=False,
        shortfall=None,
        legal=[name for name, refusal in refusals.items() if refusal is None],
        unavailable={name: str(refusal) for name, refusal in refusals.items() if refusal},
        max_insurance=0,
        in_round=round_ is not None and not round_.settled,
        hinted=False,
        waiting_bet=None,
        missed_bet=False,
        may_retire=False,
        step="",
        last_step="",
    )


def _round_view(game: Game, round_: Round) -> RoundView:
    felt = Felt([round_.seats[0].bet], round_.log)
    return RoundView(
        id="".join(round_.shoe),  # The browser deals afresh when this changes.
        shoe="",
        table=None,
        casino=game.casino,
        custom=game.is_custom,
        rules=game.rules,
        dealt_at=timezone.now(),
        shuffled=False,
        unseen=full_shoe(game.rules.decks),
        settled=round_.settled,
        turn=TurnView(SEAT, round_.turn.hand) if round_.turn else None,
        awaited_seats=[SEAT] if round_.waiting_for else [],
        dealer=felt.dealer,
        seats=[_seat_view(round_, felt)],
        actions=[_action_view(round_, event) for event in round_.log if isinstance(event, Decided)],
        log=round_.log,
        record=None,
    )


def _seat_view(round_: Round, felt: Felt) -> SeatView:
    seat = round_.seats[0]
    hands = felt.hands[0]
    if round_.turn:
        hands[round_.turn.hand].active = True
    if round_.settled:
        for shown, hand in zip(hands, seat.hands, strict=True):
            shown.outcome = hand.outcome
            shown.net = hand.net
    return SeatView(
        seat=SEAT,
        wallet_id=0,
        name=NAME,
        nickname=None,
        label=NAME,
        yours=True,
        bot=False,
        is_computer=False,
        bet=seat.bet,
        insurance=0,
        hands=hands,
        net=seat.net if round_.settled else None,
    )


def _action_view(round_: Round, event: Decided) -> ActionView:
    return ActionView(
        id=0,
        seat=SEAT,
        action=event.move.action.value,
        amount=event.move.amount,
        by=Decision.By.PLAYER,
        is_own=True,
        hinted=False,
        at=timezone.now(),
        bet=round_.seats[0].bet,
        available_funds=0,
        stored_grade=None,
    )
