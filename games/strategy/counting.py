"""The Hi-Lo count: 2 to 6 add one, tens and aces take one away."""

from games.engine.cards import DECK

from .position import Unseen, full_shoe

HI_LO = (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)
"""What a card of each rank adds to the count, from the ace to the ten."""


def running_count(decks: int, unseen: Unseen) -> int:
    ranks = zip(HI_LO, full_shoe(decks), unseen, strict=True)
    return sum(tag * (in_full_shoe - left) for tag, in_full_shoe, left in ranks)


def true_count(decks: int, unseen: Unseen) -> float:
    """The running count for each deck still unseen."""
    return running_count(decks, unseen) * len(DECK) / max(sum(unseen), 1)
