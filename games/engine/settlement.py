"""Who won, and how much."""

from collections.abc import Iterable

from .cards import Cards, is_natural, total
from .rules import Rules
from .state import Hand, Outcome, Seat
from .versions import Payouts

# The scoreboard's column for each outcome.
WINNER = {
    Outcome.BLACKJACK: "player",
    Outcome.WIN: "player",
    Outcome.PUSH: "push",
    Outcome.LOSE: "dealer",
    Outcome.BUST: "dealer",
    Outcome.SURRENDER: "dealer",
}


def settle(seat: Seat, dealer: Cards, rules: Rules, payouts: Payouts) -> Seat:
    hands = tuple([_settle_hand(hand, dealer, rules, payouts) for hand in seat.hands])
    insurance_net = payouts.insurance.on(seat.insurance) if is_natural(dealer) else -seat.insurance
    return seat._replace(hands=hands, insurance_net=insurance_net)


def result_sign(bet: int, net: int, outcomes: Iterable[Outcome | None]) -> int:
    """1, 0 or −1 as a seat won, tied or lost: by the money or, without stakes, by its hands."""
    winners = [WINNER[outcome] for outcome in outcomes if outcome]
    margin = net if bet else winners.count("player") - winners.count("dealer")
    if margin == 0:
        return 0
    return 1 if margin > 0 else -1


def _settle_hand(hand: Hand, dealer: Cards, rules: Rules, payouts: Payouts) -> Hand:
    outcome = _outcome(hand, dealer, rules)
    return hand._replace(outcome=outcome, net=_net(outcome, hand.stake, rules, payouts))


def _outcome(hand: Hand, dealer: Cards, rules: Rules) -> Outcome:
    player_total = hand.total
    dealer_total = total(dealer)
    if hand.surrendered:
        return Outcome.SURRENDER
    if player_total > 21:
        return Outcome.BUST
    if hand.is_blackjack and not is_natural(dealer):
        return Outcome.BLACKJACK
    # With a hole card, a dealer's blackjack needs no case of its own. If the dealer peeks, the
    # round ends before any hand can draw to 21. If not, the blackjack counts as an ordinary 21.
    if not rules.hole_card and is_natural(dealer) and not hand.is_blackjack:
        return Outcome.LOSE
    if dealer_total > 21 or player_total > dealer_total:
        return Outcome.WIN
    return Outcome.PUSH if player_total == dealer_total else Outcome.LOSE


def _net(outcome: Outcome, stake: int, rules: Rules, payouts: Payouts) -> int:
    match outcome:
        case Outcome.BLACKJACK:
            return payouts.blackjack[rules.blackjack_pays].on(stake)
        case Outcome.WIN:
            return payouts.win.on(stake)
        case Outcome.PUSH:
            return 0
        case Outcome.SURRENDER:
            return -payouts.surrender_costs.on(stake)
        case Outcome.LOSE | Outcome.BUST:
            return -stake
