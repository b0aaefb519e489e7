import random
from collections import Counter

import pytest

from games.engine.cards import DECK
from games.engine.shuffle import commitment, shuffled, uniform_below
from tests.notation import cases

SHUFFLES = 10_000
# Chi-squared with 51 × 51 degrees of freedom has a mean of 2,601 and a standard deviation of 72.
# A fair shuffle falls outside four deviations for about one seed in 14,000.
FAIR = (2601 - 4 * 72, 2601 + 4 * 72)


@pytest.mark.parametrize("case", cases("shuffles.jsonl"), ids=lambda case: case["commitment"][:8])
def test_reference_shuffle(case):
    seed = bytes.fromhex(case["server_seed"])
    assert commitment(seed) == case["commitment"]
    assert " ".join(shuffled(seed, case["decks"], case["client_seed"])) == case["cards"]


def test_values_that_would_favour_low_remainders_are_skipped():
    limit = 2**32 - 2**32 % 52
    assert uniform_below(52, iter([limit, 2**32 - 1, limit - 1])) == 51


def unevenness(shuffle):
    """Chi-squared of how often each card lands in each position, over seeded shuffles."""
    seeds, seen = random.Random(21), Counter()
    for _ in range(SHUFFLES):
        seen.update(enumerate(shuffle(seeds.randbytes(32))))
    expected = SHUFFLES / 52
    squares = sum((seen[position, card] - expected) ** 2 for position in range(52) for card in DECK)
    # A shuffle fills every row and column exactly once, which inflates Pearson's sum by 52/51.
    return squares / expected * 51 / 52


def naive_shuffle(seed):
    """Swaps each card with any card, not only with one that is still unplaced."""
    cards, stream = list(DECK), random.Random(seed)
    for index in range(52):
        other = stream.randrange(52)
        cards[index], cards[other] = cards[other], cards[index]
    return cards


def test_every_card_is_as_likely_in_every_position():
    assert FAIR[0] < unevenness(lambda seed: shuffled(seed, 1, "ada")) < FAIR[1]


def test_the_same_check_catches_the_naive_shuffle():
    assert unevenness(naive_shuffle) > FAIR[1]
