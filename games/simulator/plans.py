"""What to simulate. A plan comes in blocks with seeds of their own, so threads change no result."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from games.engine.rules import Rules
from games.strategy.counting import System
from games.strategy.indices import Playbook

from .ramps import FLAT, Ramp
from .tallies import Tally
from .trips import TripTally

BLOCK_ROUNDS = 1_000_000
# A block's percentiles need this many trips, unless those would take over ten blocks' rounds.
BLOCK_TRIPS = 500
# However short a trip is, its shuffle takes about as long as this many rounds.
SHUFFLE_ROUNDS = 20


class Setup(NamedTuple):
    """The game, and how it is counted and played."""

    rules: Rules
    system: System
    playbook: Playbook

    @property
    def key(self) -> Hashable:
        return self.rules, self.system.key, self.playbook.has_indices


@dataclass(frozen=True)
class Rounds:
    rounds: int
    seed: int

    @property
    def blocks(self) -> int:
        return math.ceil(self.rounds / BLOCK_ROUNDS)

    def size_of(self, block: int) -> int:
        return min(BLOCK_ROUNDS, self.rounds - block * BLOCK_ROUNDS)


@dataclass(frozen=True)
class Trips:
    """Each starts at a fresh shoe, and ends after its rounds or when under one unit is left."""

    trips: int
    rounds: int
    bankroll: float
    seed: int
    ramp: Ramp = FLAT
    mistakes: float = 0
    """What mistakes cost in a round, in bets. It is lost a whole bet at a time."""

    @property
    def blocks(self) -> int:
        return math.ceil(self.trips / self._block_size)

    def size_of(self, block: int) -> int:
        return min(self._block_size, self.trips - block * self._block_size)

    @property
    def _block_size(self) -> int:
        enough = min(BLOCK_TRIPS, math.ceil(10 * BLOCK_ROUNDS / self.rounds))
        return max(BLOCK_ROUNDS // (self.rounds + SHUFFLE_ROUNDS), enough)


Plan: TypeAlias = Rounds | Trips
Result: TypeAlias = Tally | TripTally
