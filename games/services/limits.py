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
    label: str
    allowance: int
    seconds: int
    by_address: bool = False


LIMITS = {
    "requests": Limit("requests", 3000, 60),
    # If this were counted by player, each new guest would bring a fresh allowance.
    "guests": Limit("new players from this address", 120, 3600, by_address=True),
    "forms": Limit("forms", 600, 600),
    "tables": Limit("new tables", 120, 3600),
    "matches": Limit("new matches", 120, 3600),
    "entries": Limit("entries to matches", 120, 3600),
    # A class of 30 behind one address can each mistype a code four times.
    "codes": Limit("wrong codes from this address", 120, 600, by_address=True),
    "nicknames": Limit("changes of nickname", 20, 600),
    "reactions": Limit("reactions", 6, 12),
    "advice": Limit("requests for advice", 1200, 60),
    "answers": Limit("answers", 300, 60),
    "decks": Limit("new decks", 120, 3600),
    "sockets": Limit("new connections to tables", 200, 60),
    # This counts milliseconds of processor time, and allows half a core for each kind of request.
    "work": Limit("costly requests", 30_000, 60),
}
NS_PER_SECOND = 10**9
MAX_CALLERS = 50_000

_lock = threading.Lock()
# For each scope and caller, this is when their allowance will be full again.
_refilled_at: OrderedDict[tuple[str, object], int] = OrderedDict()


def spend(scope: str, caller: object, amount: int = 1) -> None:
    """Raises `Throttled` if too little is left. An allowance may go at once, and refills evenly."""
    if not settings.THROTTLE:
        return
    limit = LIMITS[scope]
    with _lock:
        refilled_at = _refill_time_after(scope, caller, amount)
        wait = refilled_at - time.monotonic_ns() - limit.seconds * NS_PER_SECOND
        if wait > 0:
            raise Throttled(limit.label, math.ceil(wait / NS_PER_SECOND))
        _record(scope, caller, refilled_at)


def charge(scope: str, caller: object, amount: float) -> None:
    """Records a cost that is known only afterwards. If it overdraws, the next `spend` raises."""
    if settings.THROTTLE:
        with _lock:
            _record(scope, caller, _refill_time_after(scope, caller, amount))


def _refill_time_after(scope: str, caller: object, amount: float) -> int:
    limit = LIMITS[scope]
    now = time.monotonic_ns()
    refill_starts = max(_refilled_at.get((scope, caller), now), now)
    ns_per_unit = limit.seconds * NS_PER_SECOND // limit.allowance
    return refill_starts + int(amount * ns_per_unit)


def _record(scope: str, caller: object, refilled_at: int) -> None:
    _refilled_at[scope, caller] = refilled_at
    _refilled_at.move_to_end((scope, caller))
    if len(_refilled_at) > MAX_CALLERS:
        _refilled_at.popitem(last=False)
