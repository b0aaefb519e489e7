"""Rate limits, counted in each process's memory.

DRF's own throttles pickle a list of every recent request, which costs more than a move does.
"""

import math
import threading
import time
from collections import OrderedDict
from typing import NamedTuple

from django.conf import settings

from .errors import Throttled


class Limit(NamedTuple):
    what: str
    most: int
    seconds: int
    by_address: bool = False


LIMITS = {
    "requests": Limit("requests", 3000, 60),
    # Counted by player, each new guest would bring a fresh allowance with it.
    "guests": Limit("new players from this address", 120, 3600, by_address=True),
    "tables": Limit("new tables", 120, 3600),
    "advice": Limit("requests for advice", 1200, 60),
    "decks": Limit("new decks", 120, 3600),
}
SECOND = 10**9
MAX_CALLERS = 50_000

_lock = threading.Lock()
_paid_off_at: OrderedDict[tuple[str, object], int] = OrderedDict()


def spend(scope: str, caller: object) -> None:
    """The whole allowance may go in one burst, and it comes back evenly."""
    if not settings.THROTTLE:
        return
    limit, key, now = LIMITS[scope], (scope, caller), time.monotonic_ns()
    period = limit.seconds * SECOND
    with _lock:
        paid_off = max(_paid_off_at.get(key, now), now) + period // limit.most
        if (wait := paid_off - now - period) > 0:
            raise Throttled(limit.what, math.ceil(wait / SECOND))
        _paid_off_at[key] = paid_off
        _paid_off_at.move_to_end(key)
        if len(_paid_off_at) > MAX_CALLERS:
            _paid_off_at.popitem(last=False)
