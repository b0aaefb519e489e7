"""Counting systems, and the count that each gives a shoe. The tags are the published ones."""

import math
from typing import NamedTuple

from games.engine.cards import DECK
from games.engine.errors import Invalid, quoted
from games.engine.spelling import plain_word

from .position import Unseen, full_shoe


class System(NamedTuple):
    key: str
    name: str
    tags: tuple[float, ...]
    """What a card of each rank adds to the count, from the ace to the ten. A deck adds up to 0."""

    @property
    def swing(self) -> float:
        """The standard deviation of one card's tag."""
        ranks = zip(self.tags, full_shoe(1), strict=True)
        return math.sqrt(sum(tag**2 * cards for tag, cards in ranks) / len(DECK))

    @property
    def scale(self) -> float:
        """How far its count moves while Hi-Lo's moves by one."""
        return self.swing / HI_LO.swing


HI_LO = System("hi-lo", "Hi-Lo", (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1))
SYSTEMS = {
    system.key: system
    for system in (
        HI_LO,
        System("hi-opt-1", "Hi-Opt I", (0, 0, 1, 1, 1, 1, 0, 0, 0, -1)),
        System("hi-opt-2", "Hi-Opt II", (0, 1, 1, 2, 2, 1, 1, 0, 0, -2)),
        System("omega-2", "Omega II", (0, 1, 1, 2, 2, 2, 1, 0, -1, -2)),
        System("zen", "Zen", (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2)),
        System("halves", "Halves", (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1)),
    )
}
SYSTEM_CHOICES = [(system.key, system.name) for system in SYSTEMS.values()]


def parse_system(typed: object) -> System:
    key = plain_word(typed)
    if not isinstance(key, str) or key not in SYSTEMS:
        known = ", ".join(SYSTEMS)
        raise Invalid(f"{quoted(typed)} is not a counting system. They are {known}.", "count")
    return SYSTEMS[key]


def running_count(decks: int, unseen: Unseen, system: System = HI_LO) -> float:
    ranks = zip(system.tags, full_shoe(decks), unseen, strict=True)
    return sum(tag * (in_full_shoe - left) for tag, in_full_shoe, left in ranks)


def true_count(decks: int, unseen: Unseen, system: System = HI_LO) -> float:
    """The running count for each deck still unseen. Bets and indices round it down."""
    return running_count(decks, unseen, system) * len(DECK) / max(sum(unseen), 1)
