"""The sets of cards that a player or the dealer can draw, whatever the shoe.

A multiset is packed into an integer, five bits for the count of each rank. Nothing cached here
depends on the shoe, so each cache has only a few dozen possible keys.
"""

from collections import Counter
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .position import ACE, RANKS

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]

DEALER_TOTALS = np.arange(17, 22)
_SHIFTS = 5 * np.arange(len(RANKS))
_ONE_CARD = {rank: 1 << 5 * (rank - 1) for rank in RANKS}


class PlayerDraws(NamedTuple):
    """Every multiset of up to 21 pips, the fewest pips first. Row 0 is no card at all."""

    counts: Ints
    """For each row, the count of each rank and then of all its cards."""
    pips: Ints
    children: Ints
    """For each row and rank, the row with that card added; past the last row if over 21."""
    starts: tuple[int, ...]
    """The first row with each number of pips, from 0 to 22."""


class DealerDraws(NamedTuple):
    """Every multiset that the dealer can add to the up card and then stand on."""

    columns: Ints
    lengths: Ints
    """Feature `f` is "has exactly `lengths[f]` in column `columns[f]` of the counts"."""
    features: Floats
    """1 where a feature (row) holds for a multiset (column)."""
    orders: Floats
    """In how many orders each multiset can come, under the total that it makes."""


class HandTree(NamedTuple):
    """The player's draws that do not bust one starting hand."""

    children: Ints
    levels: tuple[slice, ...]
    """The rows with equal pips, the most pips first, so that children precede their parents."""
    losses: Floats
    """Against each dealer's total: 2 for a loss, 1 for a push, 0 for a win."""


@cache
def player_draws() -> PlayerDraws:
    by_pips = [[0], *([] for _ in range(21))]
    for rank in RANKS:
        for pips in range(rank, 22):
            by_pips[pips] += [code + _ONE_CARD[rank] for code in by_pips[pips - rank]]
    codes = np.array([code for level in by_pips for code in level])
    sums = np.repeat(np.arange(22), [len(level) for level in by_pips])
    order = codes.argsort()
    places = codes[order].searchsorted(codes[:, None] + (1 << _SHIFTS))
    children = np.where(sums[:, None] + RANKS <= 21, order.take(places, mode="clip"), len(codes))
    starts = tuple(sums.searchsorted(range(23)).tolist())
    return PlayerDraws(_unpack(codes), sums, children, starts)


@cache
def hand_tree(pips: int, has_ace: bool) -> HandTree:
    draws = player_draws()
    room = 21 - pips
    size = draws.starts[room + 1]
    hard = pips + draws.pips[:size]
    soft = (has_ace | (draws.counts[:size, 0] > 0)) & (hard <= 11)
    totals = (hard + 10 * soft)[:, None]
    return HandTree(
        children=np.where(totals == 21, size, np.minimum(draws.children[:size], size)),
        levels=tuple(slice(*draws.starts[each : each + 2]) for each in range(room, -1, -1)),
        losses=1.0 + np.sign(DEALER_TOTALS - totals),
    )


@cache
def dealer_draws(up: int, hit_soft_17: bool, blackjack_rank: int | None) -> DealerDraws:
    endings = _dealer_endings(up, hit_soft_17, blackjack_rank)
    codes, totals = np.array(list(endings)).T
    counts = _unpack(codes)
    column_lengths = [
        (column, length)
        for column, most in enumerate(counts.max(0))
        for length in range(1, most + 1)
    ]
    columns, lengths = np.array(column_lengths).T
    features = np.ascontiguousarray((counts[:, columns] == lengths).T, dtype=float)
    orders = np.array(list(endings.values()), float)[:, None] * (totals[:, None] == DEALER_TOTALS)
    return DealerDraws(columns, lengths, features, orders)


def _dealer_endings(
    up: int, hit_soft_17: bool, blackjack_rank: int | None
) -> Counter[tuple[int, int]]:
    """The number of orders for each multiset and its total.

    Busts are left out, and so is a second card of `blackjack_rank`.
    """
    endings: Counter[tuple[int, int]] = Counter()
    drawing = Counter({(0, up, up == ACE): 1})
    while drawing:
        before = drawing
        drawing = Counter()
        for (code, pips, had_ace), orders in before.items():
            for rank in RANKS:
                hard = pips + rank
                has_ace = had_ace or rank == ACE
                if hard > 21 or (code == 0 and rank == blackjack_rank):
                    continue
                total = hard + 10 if has_ace and hard <= 11 else hard
                if total < 17 or (hit_soft_17 and total == 17 and hard != 17):
                    drawing[code + _ONE_CARD[rank], hard, has_ace] += orders
                else:
                    endings[code + _ONE_CARD[rank], total] += orders
    return endings


def _unpack(codes: Ints) -> Ints:
    counts = (codes[:, None] >> _SHIFTS) & 31
    return np.column_stack([counts, counts.sum(1)])
