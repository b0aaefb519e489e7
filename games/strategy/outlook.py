"""One shoe's chances, and the best play of a hand against them.

Figures here are *weighted*: multiplied by the chance that the player draws a row's cards in one
given order and that a peek finds no blackjack. Weighted values of the next cards simply add up,
a card that has run out weighs nothing, and one division at the end gives the value after the peek.
"""

from typing import NamedTuple, cast

import numpy as np

from games.engine.cards import DECK
from games.engine.rules import Rules

from .multisets import DealerDraws, Floats, Ints, dealer_draws, hand_tree, player_draws
from .position import Position, Unseen, blackjack_rank, without

_MOST_CARDS = 8 * len(DECK)
_LOGS_PER_ROW = 22
# This is finite, so that it can be multiplied by 0, and low enough for its exponential to be 0.
_LOG_OF_ZERO = -1000.0
# A block of this size stays in the processor's cache.
_CELLS_PER_BLOCK = 32_000


def _log_falling_factorials(counts: Floats) -> Floats:
    """Flat tables of log(n × (n − 1) × … × (n − k + 1)) for each count, and then the same negated.

    Where there are not k cards to draw, both say "impossible".
    """
    factors = counts[:, None] - np.arange(_LOGS_PER_ROW - 1)
    logs = np.zeros((len(counts), _LOGS_PER_ROW))
    logs[:, 1:] = np.log(np.where(factors > 0, factors, 1)).cumsum(1)
    possible = np.ones(logs.shape, bool)
    possible[:, 1:] = factors > 0
    return np.where(possible, [logs, -logs], _LOG_OF_ZERO).ravel()


_LOG_FACTORIALS = _log_falling_factorials(np.arange(_MOST_CARDS + 1.0))
# The ten ranks' counts make a chance's numerator, so they read the first table. The number of
# cards makes its denominator, so it reads the negated one.
_IS_DENOMINATOR = np.array([0] * 10 + [1])
_ROW_OFFSETS = _IS_DENOMINATOR * (_MOST_CARDS + 1)


def _logs_for(shoe: Ints | Floats) -> tuple[Floats, Ints]:
    """The tables, and each count's row in them. The row before it is for one card fewer."""
    if shoe.dtype.kind == "i":
        return _LOG_FACTORIALS, cast(Ints, shoe + _ROW_OFFSETS)
    # An average shoe holds parts of cards, so it needs tables of its own.
    counts = (shoe[:, None] - np.arange(_LOGS_PER_ROW, dtype=float)[::-1]).ravel()
    rows = np.arange(_LOGS_PER_ROW - 1, len(counts), _LOGS_PER_ROW)
    return _log_falling_factorials(counts), rows + _IS_DENOMINATOR * len(counts)


class Outlook(NamedTuple):
    """The chances that follow each multiset that the player may draw, one to a row."""

    weight: Floats
    contested: Floats
    """The part of the weight in which totals decide. The rest is lost to a dealer's blackjack."""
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
    draws = player_draws()
    return _outlook_after(draws.counts[: draws.starts[room + 1]], rules, up, unseen)


def look_ahead_without(rank: int, position: Position, known: Outlook, room: int) -> Outlook:
    """The outlook if one more card of this rank had left the position's shoe.

    A draw from that shoe leaves the same cards as that draw and this rank do from the position's.
    So most rows are found in `known`, the position's own outlook of at least `room` pips.
    """
    draws = player_draws()
    shared = draws.starts[room - rank + 1]
    known_rows = draws.children[:shared, rank - 1]
    chance_of_rank = position.unseen[rank - 1] / sum(position.unseen)
    longer_draws = draws.counts[shared : draws.starts[room + 1]]
    unseen = without(position.unseen, [rank])
    rest = _outlook_after(longer_draws, position.rules, position.up, unseen)
    columns = [
        np.concatenate([old[known_rows] / chance_of_rank, new])
        for old, new in zip(known, rest, strict=True)
    ]
    return Outlook(*columns)


def _outlook_after(drawn: Ints, rules: Rules, up: int, unseen: Unseen) -> Outlook:
    second = blackjack_rank(rules, up)
    shoe = np.array([*unseen, sum(unseen)])
    tables, rows = _logs_for(shoe)
    chance = np.exp(tables.take(rows * _LOGS_PER_ROW + drawn).sum(1))
    possible = chance.nonzero()[0]
    left = shoe - drawn
    dealer = np.zeros((len(drawn), 5))
    draws = dealer_draws(up, rules.hit_soft_17, second)
    dealer[possible] = _dealer_chances(draws, tables, rows - drawn[possible])
    dealer *= chance[:, None]
    contested = chance
    if second:
        contested = chance * (1 - left[:, second - 1] / np.maximum(left[:, -1], 1))
    return Outlook(contested if rules.dealer_peeks else chance, contested, dealer)


def _dealer_chances(draws: DealerDraws, tables: Floats, shoes: Ints) -> Floats:
    """A multiset's chance is its orders times a ratio of falling factorials. In logarithms,
    that is one matrix product for all shoes and multisets. A shoe is given as its rows."""
    row_starts = shoes * _LOGS_PER_ROW
    logs = tables.take(row_starts[:, draws.columns] + draws.lengths)
    chances = np.empty((len(shoes), 5))
    step = _CELLS_PER_BLOCK // len(draws.orders)
    for start in range(0, len(shoes), step):
        block = logs[start : start + step] @ draws.features
        np.exp(block, out=block)
        np.matmul(block, draws.orders, out=chances[start : start + step])
    return chances


def play_out(outlook: Outlook, pips: int, has_ace: bool) -> Plays:
    """Works back from 21, taking the better of stand and hit."""
    children, levels, losses = hand_tree(pips, has_ace)
    size = len(children)
    # One row more stands for every bust, which returns nothing.
    stand = np.zeros(size + 1)
    hit = np.zeros(size + 1)
    lost_to_totals = np.einsum("ij,ij->i", outlook.dealer[:size], losses)
    stand[:size] = 2 * outlook.contested[:size] - lost_to_totals
    best = stand.copy()
    for level in levels[1:]:
        np.add.reduce(best.take(children[level]), axis=1, out=hit[level])
        np.maximum(stand[level], hit[level], out=best[level])
    return Plays(outlook.weight, stand, hit, children)
