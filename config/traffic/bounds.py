"""Counts what is under way, and refuses what would pass a bound."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

from games.services.errors import Busy, Throttled

from .costs import Cost

Caller = int | str
"""A player's key or, without credentials, an address."""

RETRY_SECONDS = 2


class Bounds:
    def __init__(self, cost: Cost) -> None:
        self._cost = cost
        self._under_way: Counter[Caller] = Counter()
        self._total = 0

    @contextmanager
    def place_for(self, caller: Caller) -> Iterator[None]:
        if settings.THROTTLE and self._under_way[caller] >= self._cost.max_per_caller:
            raise too_many(self._cost)
        if self._total >= self._cost.max_total:
            raise Busy(self._cost.label, RETRY_SECONDS)
        self._under_way[caller] += 1
        self._total += 1
        try:
            yield
        finally:
            self._total -= 1
            self._under_way[caller] -= 1
            if self._under_way[caller] == 0:
                del self._under_way[caller]


def too_many(cost: Cost) -> Throttled:
    return Throttled(f"{cost.label} at once", RETRY_SECONDS)
