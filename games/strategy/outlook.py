"""One shoe's chances, and the best play of a hand against them.

Figures here are *weighted*: multiplied by the chance that the player draws a row's cards in one
given order and that the dealer has no blackjack. Weighted values of the next cards simply add up,
a card that has run out weighs nothing, and one division at the end gives the value after the peek.
"""

from typing import NamedTuple

import numpy as np

from games.engine.cards import DECK
from games.engine.rules import Rules

from .multisets import DealerDraws, Floats, Ints, dealer_draws, player_draws, tree
from .position import Unseen, blackjack_rank

_MOST_CARDS = 8 * len(DECK)
_WIDTH = 22
# Finite, so that it can be multiplied by 0, and low enough for its exponential to be 0.
_LOG_OF_ZERO = -1000.0
# Cells worked on at a time: few enough to stay in the processor's cache.
_BLOCK = 32_000


def _log_falling_factorials() -> Floats:
    """Flat tables of log(n × (n − 1) × … × (n − k + 1)), and then of the same negated.

    Where there are not k cards to draw, both say "impossible".
    """
    factors = np.arange(_MOST_CARDS + 1)[:, None] - np.arange(_WIDTH - 1)
    logs = np.pad(np.log(np.maximum(factors, 1)).cumsum(1), ((0, 0), (1, 0)))
    possible = np.pad(factors > 0, ((0, 0), (1, 0)), constant_values=True)
    return np.where(possible, [logs, -logs], _LOG_OF_ZERO).ravel()


_LOGS = _log_falling_factorials()
# The ten ranks are a chance's numerator and the number of cards is its denominator.
_TABLE = np.array([0] * 10 + [_MOST_CARDS + 1])


class Outlook(NamedTuple):
    """For each multiset that the player may draw."""

    weight: Floats
    dealer: Floats
    """The weighted chance that the dealer then stands on 17, 18, 19, 20 and 21."""


class Plays(NamedTuple):
    """The weighted return of one unit staked: 0 for a loss, 1 for a push and 2 for a win."""

    weight: Floats
    stand: Floats
    hit: Floats
    children: Ints

    def net_of_stand(self, row: int) -> float:
        return float(self.stand[row] - self.weight[row])

    def net_of_hit(self, row: int) -> float:
        return float(self.hit[row] - self.weight[row])

    def net_of_double(self, row: int) -> float:
        return 2 * float(self.stand[self.children[row]].sum() - self.weight[row])


def look_ahead(rules: Rules, up: int, unseen: Unseen, room: int) -> Outlook:
    """The outlook after every draw of up to `room` pips."""
    draws, hole = player_draws(), blackjack_rank(rules, up)
    drawn = draws.counts[: draws.starts[room + 1]]
    shoe = np.array([*unseen, sum(unseen)])
    chance = np.exp(_LOGS.take((shoe + _TABLE) * _WIDTH + drawn).sum(1))
    possible = chance.nonzero()[0]
    left = shoe - drawn
    dealer = np.zeros((len(drawn), 5))
    dealer[possible] = _dealer_chances(dealer_draws(up, rules.hit_soft_17, hole), left[possible])
    dealer *= chance[:, None]
    if hole:
        chance *= 1 - left[:, hole - 1] / np.maximum(left[:, -1], 1)
    return Outlook(chance, dealer)


def _dealer_chances(draws: DealerDraws, shoes: Ints) -> Floats:
    """A multiset's chance is its orders times a ratio of falling factorials. In logarithms,
    that is one matrix product for all shoes and multisets."""
    logs = _LOGS.take(((shoes + _TABLE) * _WIDTH)[:, draws.columns] + draws.lengths)
    chances = np.empty((len(shoes), 5))
    step = _BLOCK // len(draws.orders)
    for start in range(0, len(shoes), step):
        block = logs[start : start + step] @ draws.features
        np.matmul(np.exp(block, out=block), draws.orders, out=chances[start : start + step])
    return chances


def play_out(outlook: Outlook, pips: int, has_ace: bool) -> Plays:
    """Works back from 21, taking the better of stand and hit."""
    children, levels, losses = tree(pips, has_ace)
    size = len(children)
    # One row more stands for every bust, which returns nothing.
    stand, hit = np.zeros(size + 1), np.zeros(size + 1)
    stand[:size] = 2 * outlook.weight[:size] - np.einsum("ij,ij->i", outlook.dealer[:size], losses)
    best = stand.copy()
    for level in levels[1:]:
        np.add.reduce(best.take(children[level]), axis=1, out=hit[level])
        np.maximum(stand[level], hit[level], out=best[level])
    return Plays(outlook.weight, stand, hit, children)
