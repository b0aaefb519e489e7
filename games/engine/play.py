"""Deals a round and carries it forward, one move at a time."""

from collections.abc import Sequence

from . import versions
from .cards import Card, Cards, is_ace, is_natural, is_soft, total
from .errors import Incomplete, InsufficientFunds, Invalid
from .events import DealerDrew, Decided, Event, HoleDealt, HoleTurned, PlayerDrew
from .legality import check, needs_decision
from .money import DOLLAR, format_money
from .moves import INSURANCE_ANSWERS, Action, Move
from .rules import MAX_SEATS, Rules
from .settlement import settle
from .state import Hand, Phase, Round, Seat, Turn


def check_bet(amount: int) -> None:
    if amount < 0:
        raise Invalid("A bet cannot be negative.", "amount")
    if amount % DOLLAR:
        raise Invalid(f"Bets are whole dollars, and {format_money(amount)} is not.", "amount")


def check_covered(amount: int, balance: int) -> None:
    if amount > balance:
        bet = format_money(amount)
        held = format_money(balance)
        raise InsufficientFunds(f"A bet of {bet} is more than your balance of {held}.")


def deal(
    rules: Rules,
    shoe: Cards,
    bets: Sequence[int],
    balances: Sequence[int] | None = None,
    *,
    version: int | None = None,
) -> Round:
    """A new round, played up to its first decision. `balances` are the wallets before the bets.

    A past round gives the `version` of the rules that it was dealt under.
    """
    version = versions.CURRENT if version is None else version
    versions.check_version(version)
    funds = _funds_after(bets, balances)
    # The order is a card to each seat, the up card, a card to each seat, and any hole card.
    count = len(bets)
    drawn = 2 * count + (2 if rules.hole_card else 1)
    last_card = _card_at(shoe, drawn - 1)
    up = shoe[count]
    hands = [Hand((shoe[seat], shoe[count + 1 + seat]), bet) for seat, bet in enumerate(bets)]
    seats = []
    for hand, funds_left in zip(hands, funds, strict=True):
        offered = _is_offered_insurance(rules, up, hand, funds_left)
        seats.append(Seat(hand.stake, (hand,), funds_left, insurance_pending=offered))
    round_ = Round(
        rules=rules,
        version=version,
        shoe=shoe,
        drawn=drawn,
        dealer=(up, last_card) if rules.hole_card else (up,),
        seats=tuple(seats),
        phase=Phase.INSURANCE,
        turn=None,
        log=_opening_events(rules, hands, up),
    )
    return _peek(round_)


def apply(round_: Round, seat: int, move: Move) -> Round:
    """The round at its next decision. What happened on the way is added to its `log`."""
    check(round_, seat, move)
    turn = round_.turn or Turn(seat, 0)
    round_ = round_._replace(log=(*round_.log, Decided(seat, turn.hand, move)))
    if move.action in INSURANCE_ANSWERS:
        answered = round_.seats[seat].paying(move.amount)
        answered = answered._replace(insurance_pending=False, insurance=move.amount)
        return _peek(round_.with_seat(seat, answered))
    round_ = _play(round_, turn, move.action)
    return _advance(round_, turn.seat)


def _opening_events(rules: Rules, hands: list[Hand], up: Card) -> tuple[Event, ...]:
    first_cards = [PlayerDrew(seat, 0, hand.cards[0]) for seat, hand in enumerate(hands)]
    second_cards = [PlayerDrew(seat, 0, hand.cards[1]) for seat, hand in enumerate(hands)]
    face_up: tuple[Event, ...] = (*first_cards, DealerDrew(up), *second_cards)
    return (*face_up, HoleDealt()) if rules.hole_card else face_up


def _funds_after(bets: Sequence[int], balances: Sequence[int] | None) -> Sequence[int | None]:
    if not 1 <= len(bets) <= MAX_SEATS:
        raise Invalid(f"A round has 1 to {MAX_SEATS} bets, not {len(bets)}.", "bets")
    for bet in bets:
        check_bet(bet)
    if balances is None:
        return [None] * len(bets)
    if len(balances) != len(bets) or min(balances) < 0:
        raise Invalid("There must be one balance, 0 or more, for each bet.", "balances")
    for bet, balance in zip(bets, balances, strict=True):
        check_covered(bet, balance)
    return [balance - bet for bet, balance in zip(bets, balances, strict=True)]


def _is_offered_insurance(rules: Rules, up: Card, hand: Hand, funds: int | None) -> bool:
    return (
        rules.insurance
        and is_ace(up)
        and hand.stake > 0
        and funds != 0
        and (rules.even_money or not hand.is_blackjack)
    )


def _peek(round_: Round) -> Round:
    """Once insurance is answered, a dealer's blackjack ends the round. Otherwise play begins."""
    if round_.waiting_for:
        return round_
    if round_.rules.dealer_peeks and is_natural(round_.dealer):
        return _finish(round_)
    return _advance(round_, 0)


def _play(round_: Round, turn: Turn, action: Action) -> Round:
    seat = round_.seats[turn.seat]
    hand = round_.hand_at(turn)
    match action:
        case Action.STAND:
            seat = seat.with_hand(turn.hand, hand._replace(stood=True))
        case Action.SURRENDER:
            seat = seat.with_hand(turn.hand, hand._replace(surrendered=True))
        case Action.DOUBLE:
            doubled = hand._replace(stake=2 * hand.stake, doubled=True)
            seat = seat.paying(hand.stake).with_hand(turn.hand, doubled)
        case Action.SPLIT:
            halves = (Hand((card,), hand.stake, split=True) for card in hand.cards)
            seat = seat.paying(hand.stake).with_hand(turn.hand, *halves)
    round_ = round_.with_seat(turn.seat, seat)
    return _draw(round_, turn) if action in (Action.HIT, Action.DOUBLE) else round_


def _advance(round_: Round, first_seat: int) -> Round:
    """Moves on to the next hand that needs a decision, or to the dealer."""
    for seat in range(first_seat, len(round_.seats)):
        for hand in range(len(round_.seats[seat].hands)):
            turn = Turn(seat, hand)
            if len(round_.hand_at(turn).cards) == 1:
                round_ = _draw(round_, turn)
            if needs_decision(round_.rules, round_.seats[seat], round_.hand_at(turn)):
                return round_._replace(phase=Phase.PLAYING, turn=turn)
    return _finish(round_)


def _draw(round_: Round, turn: Turn) -> Round:
    card = _card_at(round_.shoe, round_.drawn)
    hand = round_.hand_at(turn)
    hand = hand._replace(cards=(*hand.cards, card))
    seat = round_.seats[turn.seat].with_hand(turn.hand, hand)
    log = (*round_.log, PlayerDrew(turn.seat, turn.hand, card))
    return round_.with_seat(turn.seat, seat)._replace(drawn=round_.drawn + 1, log=log)


def _finish(round_: Round) -> Round:
    """Plays the dealer's hand and settles every seat."""
    dealer = round_.dealer
    drawn = round_.drawn
    second_card: Event
    if round_.rules.hole_card:
        second_card = HoleTurned(dealer[1])
    else:
        dealer = (*dealer, _card_at(round_.shoe, drawn))
        drawn += 1
        second_card = DealerDrew(dealer[1])
    if any(hand.awaits_dealer for seat in round_.seats for hand in seat.hands):
        while dealer_draws(dealer, round_.rules):
            dealer = (*dealer, _card_at(round_.shoe, drawn))
            drawn += 1
    payouts = versions.PAYOUTS[round_.version]
    return round_._replace(
        dealer=dealer,
        drawn=drawn,
        seats=tuple([settle(seat, dealer, round_.rules, payouts) for seat in round_.seats]),
        phase=Phase.SETTLED,
        turn=None,
        log=(*round_.log, second_card, *map(DealerDrew, dealer[2:])),
    )


def dealer_draws(cards: Cards, rules: Rules) -> bool:
    points = total(cards)
    return points < 17 or (points == 17 and rules.hit_soft_17 and is_soft(cards))


def _card_at(shoe: Cards, index: int) -> Card:
    if index >= len(shoe):
        raise Incomplete(f"The cards run out after {len(shoe)}, before the round ends.")
    return shoe[index]
