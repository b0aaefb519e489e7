"""The arranged cards of the guided first hand, and what a short blackjack payout costs."""

from games.engine import versions
from games.engine.cards import parse_cards
from games.engine.moves import Action, Move
from games.engine.play import apply, deal
from games.engine.rules import Rules
from games.engine.state import Round

from .book import BLACKJACK, chance_of_hand
from .position import full_shoe, unseen_after


def deal_arranged(rules: Rules, bet: int, *, player: str, dealer: str) -> Round:
    """Each side gets its cards in the order written, whether or not there is a hole card."""
    first, second, *player_draws = parse_cards(player)
    up, *dealer_draws = parse_cards(dealer)
    hole = [dealer_draws.pop(0)] if rules.hole_card else []
    return deal(rules, (first, up, second, *hole, *player_draws, *dealer_draws), [bet])


def after(round_: Round, action: Action) -> Round:
    return apply(round_, 0, Move(action))


def blackjack_win(pays: str, bet: int) -> int:
    return versions.PAYOUTS[versions.CURRENT].blackjack[pays].on(bet)


def six_to_five_cost(decks: int) -> float:
    """What 6:5 adds to the house edge. It changes no play, so it needs no book."""
    dealt = chance_of_hand(BLACKJACK, full_shoe(decks))
    tied = chance_of_hand(BLACKJACK, unseen_after(decks, BLACKJACK))
    odds = versions.PAYOUTS[versions.CURRENT].blackjack
    full = odds["3:2"].paid / odds["3:2"].staked
    short = odds["6:5"].paid / odds["6:5"].staked
    return dealt * (1 - tied) * (full - short)
