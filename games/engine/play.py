"""Deals a round and carries it forward, one move at a time."""

from collections.abc import Sequence

from .cards import Card, Cards, is_ace, is_natural, is_soft, total
from .errors import Incomplete, InsufficientFunds, Invalid
from .events import DealerDrew, Decided, Event, HoleDealt, HoleTurned, PlayerDrew
from .legality import check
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
        bet, held = format_money(amount), format_money(balance)
        raise InsufficientFunds(f"A bet of {bet} is more than your balance of {held}.")


def deal(
    rules: Rules, shoe: Cards, bets: Sequence[int], balances: Sequence[int] | None = None
) -> Round:
    """A new round, played up to its first decision. `balances` are the wallets before the bets."""
    funds = _funds_after(bets, balances)
    count = len(bets)
    _card_at(shoe, 2 * count + 1)
    up, hole = shoe[count], shoe[2 * count + 1]
    hands = [Hand((shoe[i], shoe[count + 1 + i]), bet) for i, bet in enumerate(bets)]
    seats = tuple(
        Seat(hand.stake, (hand,), left, asked=_is_offered_insurance(rules, up, hand, left))
        for hand, left in zip(hands, funds, strict=True)
    )
    log: tuple[Event, ...] = (
        *(PlayerDrew(index, 0, hand.cards[0]) for index, hand in enumerate(hands)),
        DealerDrew(up),
        *(PlayerDrew(index, 0, hand.cards[1]) for index, hand in enumerate(hands)),
        HoleDealt(),
    )
    return _peek(Round(rules, shoe, 2 * count + 2, (up, hole), seats, Phase.INSURANCE, None, log))


def apply(round_: Round, seat: int, move: Move) -> Round:
    """The round at its next decision. What happened on the way is added to its `log`."""
    check(round_, seat, move)
    turn = round_.turn or Turn(seat, 0)
    round_ = round_._replace(log=(*round_.log, Decided(seat, turn.hand, move)))
    if move.action in INSURANCE_ANSWERS:
        insured = round_.seats[seat].paying(move.amount)
        return _peek(round_.with_seat(seat, insured._replace(asked=False, insurance=move.amount)))
    return _advance(_play(round_, turn, move.action), turn.seat)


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
    if round_.waiting_for:
        return round_
    if round_.rules.peek and is_natural(round_.dealer):
        return _finish(round_)
    return _advance(round_, 0)


def _play(round_: Round, turn: Turn, action: Action) -> Round:
    seat, hand = round_.seats[turn.seat], round_.hand_at(turn)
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
            if not round_.hand_at(turn).is_finished:
                return round_._replace(phase=Phase.PLAYING, turn=turn)
    return _finish(round_)


def _draw(round_: Round, turn: Turn) -> Round:
    card, hand = _card_at(round_.shoe, round_.drawn), round_.hand_at(turn)
    seat = round_.seats[turn.seat].with_hand(turn.hand, hand._replace(cards=(*hand.cards, card)))
    return round_.with_seat(turn.seat, seat)._replace(
        drawn=round_.drawn + 1, log=(*round_.log, PlayerDrew(turn.seat, turn.hand, card))
    )


def _finish(round_: Round) -> Round:
    dealer, drawn = round_.dealer, round_.drawn
    if any(hand.awaits_dealer for seat in round_.seats for hand in seat.hands):
        while dealer_draws(dealer, round_.rules):
            dealer, drawn = (*dealer, _card_at(round_.shoe, drawn)), drawn + 1
    return round_._replace(
        dealer=dealer,
        drawn=drawn,
        seats=tuple([settle(seat, dealer, round_.rules) for seat in round_.seats]),
        phase=Phase.SETTLED,
        turn=None,
        log=(*round_.log, HoleTurned(dealer[1]), *map(DealerDrew, dealer[2:])),
    )


def dealer_draws(cards: Cards, rules: Rules) -> bool:
    points = total(cards)
    return points < 17 or (points == 17 and rules.hit_soft_17 and is_soft(cards))


def _card_at(shoe: Cards, index: int) -> Card:
    if index >= len(shoe):
        raise Incomplete(f"The cards run out after {len(shoe)}, before the round ends.")
    return shoe[index]
