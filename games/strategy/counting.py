"""The Hi-Lo count: 2 to 6 add one, tens and aces take one away."""

from games.engine.cards import DECK

from .position import Unseen, full_shoe

HI_LO = (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)
"""The tag of each rank, from the ace."""


def running_count(decks: int, unseen: Unseen) -> int:
    ranks = zip(HI_LO, full_shoe(decks), unseen, strict=True)
    return sum(tag * (held - left) for tag, held, left in ranks)


def true_count(decks: int, unseen: Unseen) -> float:
    """The running count for each deck still unseen."""
    return running_count(decks, unseen) * len(DECK) / max(sum(unseen), 1)
