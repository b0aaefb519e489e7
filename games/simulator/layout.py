"""The records that the kernel reads and writes. Numba gives their fields fixed addresses.

Numba does not notice a changed number here. Touch `kernel.py` to have it compiled again.
"""

import numpy as np

MOST_CARDS = 8 * 52
MOST_HANDS = 4
RANKS = 11
"""An array by rank leaves its first place empty."""

# A hand is one small integer: its pips, plus this if it holds an ace.
HAS_ACE = 32
HANDS = 2 * HAS_ACE

# True counts further from 0 than this are taken to be this. Arrays by count start at its negative.
FURTHEST_COUNT = 30
COUNTS = 2 * FURTHEST_COUNT + 1
NEVER = COUNTS

# Money is in tenths of a bet, and tags are doubled, so that both are whole numbers.
BET = 10
TAG_SCALE = 2

STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(5)
# Where two cards came from: the deal, a split, or the split that filled the seat.
DEALT, SPLIT_OFF, SEAT_FULL = range(3)

GAME = np.dtype(
    [
        ("cards", np.int64),
        ("last_start", np.int64),  # No round starts further into the shoe than this.
        ("pips_needed", np.int64),
        ("hole_card", np.bool_),
        ("peeks", np.bool_),
        ("even_money", np.bool_),
        ("max_hands", np.int64),
        ("blackjack_pays", np.int64),
        ("insures_from", np.int64),
        ("tags", np.int8, RANKS),
        ("totals", np.uint8, HANDS),
        ("with_card", np.uint8, (HANDS, RANKS)),
        ("dealer_draws", np.uint8, HANDS),
        ("dealer_with_card", np.uint8, (HANDS, RANKS)),  # A hand that stands stays as it is.
        ("to_beat", np.uint8, HANDS),  # The dealer's total or, for a bust, 1.
        ("stands_from", np.uint8, (RANKS, HANDS)),  # By up card and hand, after a hit.
        ("first_plays", np.uint8, (3, COUNTS, RANKS, RANKS, RANKS)),  # Then up card and two cards.
    ],
    align=True,
)
SHOE = np.dtype(
    [
        ("random", np.uint64),
        ("cards", np.uint8, MOST_CARDS + 4),  # The kernel looks a few cards ahead.
        ("running", np.int16, MOST_CARDS + 1),  # The running count before each card.
        ("counts", np.uint8, MOST_CARDS),  # The true count before each round.
        ("nets", np.int8, MOST_CARDS),
        ("split_totals", np.int64, MOST_HANDS),
        ("split_stakes", np.int64, MOST_HANDS),
    ],
    align=True,
)
