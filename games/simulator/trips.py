"""What many trips added up to. Money is in units."""

from dataclasses import dataclass, fields

import numpy as np

from games.strategy.multisets import Floats, Ints

from .tallies import Estimate, chance_of, mean_of

PERCENTILES = (5, 25, 50, 75, 95)
STOPS = 40


def stops_of(rounds: int) -> Ints:
    """The rounds after which a trip's money is noted. They crowd the start, where it fans out."""
    shares = np.linspace(0, 1, STOPS + 1) ** 1.5
    return np.unique(np.round(shares * rounds).astype(np.int64))


@dataclass(frozen=True)
class TripTally:
    trips: int
    ruined: int
    ended_ahead: int
    rounds: int
    net: float
    squared_nets: float
    weighted_fan: Floats
    """Each block's percentiles at each stop, times its trips."""

    @classmethod
    def of(cls, paths: Floats, rounds: int, squared_nets: float) -> "TripTally":
        """`paths` has a row for each trip, with its money at each stop."""
        nets = paths[:, -1] - paths[:, 0]
        return cls(
            trips=len(paths),
            ruined=int((paths[:, -1] < 1).sum()),
            ended_ahead=int((nets > 0).sum()),
            rounds=rounds,
            net=float(nets.sum()),
            squared_nets=squared_nets,
            weighted_fan=len(paths) * np.percentile(paths.clip(min=0), PERCENTILES, axis=0),
        )

    def __add__(self, other: "TripTally") -> "TripTally":
        names = [field.name for field in fields(self)]
        return TripTally(*(getattr(self, name) + getattr(other, name) for name in names))

    @property
    def ruin(self) -> Estimate:
        return chance_of(self.ruined, self.trips)

    @property
    def ahead(self) -> Estimate:
        return chance_of(self.ended_ahead, self.trips)

    @property
    def mean(self) -> Estimate:
        """Of a round that was played."""
        return mean_of(self.rounds, self.net, self.squared_nets)

    @property
    def fan(self) -> Floats:
        """The money at each of `PERCENTILES` and each stop."""
        return self.weighted_fan / self.trips
