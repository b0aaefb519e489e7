"""A few threads, which callers get by turns however many requests each has sent."""

import asyncio
import time
from collections import Counter, OrderedDict, deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from django.conf import settings

from games.services import limits

from .bounds import Bounds, Caller, too_many
from .costs import Cost

T = TypeVar("T")


class Turn(NamedTuple):
    asked_at: float
    route: str
    granted: asyncio.Future[None]


class Lane:
    def __init__(self, cost: Cost) -> None:
        self._cost = cost
        self._bounds = Bounds(cost)
        self._threads = ThreadPoolExecutor(cost.threads, cost.label)
        self._waiting: OrderedDict[Caller, deque[Turn]] = OrderedDict()
        self._running: Counter[Caller] = Counter()

    @contextmanager
    def place_for(self, caller: Caller) -> Iterator[None]:
        """Refuses now rather than after a long wait. A download keeps its place to its end."""
        queue = self._waiting.get(caller)
        waited = time.monotonic() - queue[0].asked_at if queue else 0
        if settings.THROTTLE and waited > self._cost.max_wait_seconds:
            raise too_many(self._cost)
        # This spends nothing, but refuses a caller who has used up their processor time.
        limits.spend("work", (caller, self._cost.label), amount=0)
        with self._bounds.place_for(caller):
            yield

    async def run(
        self,
        caller: Caller,
        work: Callable[[], T],
        route: str = "",
        *,
        block_loop_seconds: float = 0,
    ) -> T:
        """Runs `work` on one of the threads when the caller's turn comes.

        With `block_loop_seconds`, the event loop stands still for up to that long meanwhile.
        """
        loop = asyncio.get_running_loop()
        turn = Turn(time.monotonic(), route, loop.create_future())
        self._waiting.setdefault(caller, deque()).append(turn)
        self._grant_turns()
        await turn.granted
        try:
            running = self._threads.submit(self._run_and_charge, caller, work)
            if block_loop_seconds:
                wait([running], timeout=block_loop_seconds)
            return await asyncio.wrap_future(running)
        finally:
            self._running -= Counter([caller])
            if caller in self._waiting:
                self._waiting.move_to_end(caller)
            self._grant_turns()

    def _run_and_charge(self, caller: Caller, work: Callable[[], T]) -> T:
        started = time.thread_time()
        try:
            return work()
        finally:
            milliseconds = 1000 * (time.thread_time() - started)
            limits.charge("work", (caller, self._cost.label), milliseconds)

    def _grant_turns(self) -> None:
        while self._running.total() < self._cost.threads:
            caller = next(filter(self._may_run, self._waiting), None)
            if caller is None:
                return
            turn = self._next_turn_of(caller)
            if not turn.granted.cancelled():
                self._running[caller] += 1
                turn.granted.set_result(None)

    def _next_turn_of(self, caller: Caller) -> Turn:
        """Takes a request for the route that the caller has queued least.

        Many people may share an address, and one's flood must not hold up another's page.
        """
        queue = self._waiting[caller]
        queued = Counter(turn.route for turn in queue)
        turn = min(queue, key=lambda turn: queued[turn.route])
        queue.remove(turn)
        if not queue:
            del self._waiting[caller]
        return turn

    def _may_run(self, caller: Caller) -> bool:
        """Where there are several threads, one is always left for the other callers."""
        max_threads = max(1, self._cost.threads - 1)
        return not settings.THROTTLE or self._running[caller] < max_threads
