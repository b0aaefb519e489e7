"""Who won, and how much."""

from collections.abc import Iterable

from .cards import Cards, is_natural, total
from .rules import BLACKJACK_ODDS, Rules
from .state import Hand, Outcome, Seat

INSURANCE_ODDS = 2

# The scoreboard's column for each outcome.
WINNER = {
    Outcome.BLACKJACK: "player",
    Outcome.WIN: "player",
    Outcome.PUSH: "push",
    Outcome.LOSE: "dealer",
    Outcome.BUST: "dealer",
    Outcome.SURRENDER: "dealer",
}


def settle(seat: Seat, dealer: Cards, rules: Rules) -> Seat:
    hands = tuple([_settle_hand(hand, dealer, rules) for hand in seat.hands])
    insurance_net = seat.insurance * (INSURANCE_ODDS if is_natural(dealer) else -1)
    return seat._replace(hands=hands, insurance_net=insurance_net)


def lead(bet: int, net: int, outcomes: Iterable[Outcome | None]) -> int:
    """1, 0 or −1 as a seat won, tied or lost: by the money or, without stakes, by its hands."""
    winners = [WINNER[outcome] for outcome in outcomes if outcome]
    margin = net if bet else winners.count("player") - winners.count("dealer")
    return (margin > 0) - (margin < 0)


def _settle_hand(hand: Hand, dealer: Cards, rules: Rules) -> Hand:
    outcome = _outcome(hand, dealer)
    return hand._replace(outcome=outcome, net=_net(outcome, hand.stake, rules))


def _outcome(hand: Hand, dealer: Cards) -> Outcome:
    # A dealer's blackjack needs no case of its own. Peeked, it meets only two-card hands;
    # unpeeked, it is a plain 21.
    ours, theirs = hand.total, total(dealer)
    if hand.surrendered:
        return Outcome.SURRENDER
    if ours > 21:
        return Outcome.BUST
    if hand.is_blackjack and not is_natural(dealer):
        return Outcome.BLACKJACK
    if theirs > 21 or ours > theirs:
        return Outcome.WIN
    return Outcome.PUSH if ours == theirs else Outcome.LOSE


def _net(outcome: Outcome, stake: int, rules: Rules) -> int:
    # Stakes are whole dollars, so halves and fifths are whole cents.
    match outcome:
        case Outcome.BLACKJACK:
            paid, staked = BLACKJACK_ODDS[rules.blackjack_pays]
            return stake * paid // staked
        case Outcome.WIN:
            return stake
        case Outcome.PUSH:
            return 0
        case Outcome.SURRENDER:
            return -(stake // 2)
        case Outcome.LOSE | Outcome.BUST:
            return -stake
