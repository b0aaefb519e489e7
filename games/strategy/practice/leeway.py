"""The true counts that a careful counter might arrive at, who has to judge the decks left."""

import math

from games.engine.cards import DECK
from games.strategy.counting import System, running_count
from games.strategy.position import Unseen

LARGE_SHOE_DECKS = 4


def leeway_in_decks(decks: int) -> float:
    return 0.5 if decks >= LARGE_SHOE_DECKS else 0.25


def fair_true_counts(decks: int, unseen: Unseen, system: System, error: float = 0) -> range:
    """They are rounded down. `error` is how far the counter's running count is off."""
    count = running_count(decks, unseen, system) + error
    left = sum(unseen) / len(DECK)
    leeway = min(leeway_in_decks(decks), left / 2)
    ends = [math.floor(count / guess) for guess in (left - leeway, min(left + leeway, decks))]
    return range(min(ends), max(ends) + 1)
