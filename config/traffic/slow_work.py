"""Work that requests wait for without a thread, such as a new rule set's book."""

import asyncio
import contextlib
from collections.abc import Hashable

from games import pacing

from .bounds import Bounds, Caller
from .costs import BOOKS, BOOKS_BY_API, INDICES
from .lanes import Lane


class Job:
    done: asyncio.Task[None]
    waiters = 0


class SlowWork:
    """The same work is done once for all who wait for it, and stops when the last has gone."""

    def __init__(self) -> None:
        self._books = Lane(BOOKS)
        self._indices = Lane(INDICES)
        self._api_bounds = Bounds(BOOKS_BY_API)
        self._jobs: dict[Hashable, Job] = {}

    async def wait_for(
        self,
        caller: Caller,
        route: str,
        postponed: pacing.Postponed,
        disconnected: asyncio.Future[None],
    ) -> None:
        job = self._jobs.get(postponed.key) or self._start(caller, route, postponed)
        job.waiters += 1
        try:
            await asyncio.wait([job.done, disconnected], return_when=asyncio.FIRST_COMPLETED)
        finally:
            job.waiters -= 1
        if job.done.done():
            job.done.result()  # If the work failed, this raises its error in the request.

    def _start(self, caller: Caller, route: str, postponed: pacing.Postponed) -> Job:
        # A table may be waiting for a book, so no book waits behind slower work.
        lane = self._books if postponed.is_book else self._indices
        with contextlib.ExitStack() as stack:
            stack.enter_context(lane.place_for(caller))
            # Pupils who share an address may each choose their own rules. A program is a single
            # client, so it gets a tighter bound.
            if route.startswith("/api/"):
                stack.enter_context(self._api_bounds.place_for(caller))
            place = stack.pop_all()
        job = Job()

        def work() -> None:
            task = pacing.Task(is_wanted=lambda: job.waiters > 0)
            with contextlib.suppress(pacing.Abandoned), pacing.paced(task):
                postponed.work()

        async def run() -> None:
            try:
                await lane.run(caller, work, route)
            finally:
                place.close()
                del self._jobs[postponed.key]

        job.done = asyncio.create_task(run())
        self._jobs[postponed.key] = job
        return job
