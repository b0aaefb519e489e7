"""The site's simulations: a bounded queue whose jobs take turns, and the latest results."""

import logging
import threading
import time
from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from .plans import Plan, Setup
from .process import Process, Stopped

MOST_QUEUED = 32
RESULTS_KEPT = 64
# A job that nobody has asked after for this long leaves the queue. It keeps what it has so far.
PATIENCE_SECONDS = 5
# An open page asks more often than this. So at their bound, a caller's job that is this stale is
# one that they have since changed, and it makes room.
STALE_SECONDS = 1
# After this long with nothing to do, the process ends and gives its memory back.
IDLE_SECONDS = 600

logger = logging.getLogger(__name__)


class QueueFull(Exception):
    pass


class CallersShareFull(QueueFull):
    pass


class Progress(NamedTuple):
    result: Any
    """The plan's kind of tally so far, or None before its first block."""
    share: float
    notice: str = ""
    was_stopped: bool = False

    @property
    def is_running(self) -> bool:
        return self.share < 1 and not self.was_stopped


@dataclass
class _Job:
    setup: Setup | None
    """It is held only while the job is queued, because a book is larger than a result."""
    plan: Plan
    caller: Hashable = None
    asked_at: float = 0
    blocks_done: int = 0
    result: Any = None
    was_stopped: bool = False


class Jobs:
    def __init__(self, cache_folder: Path) -> None:
        self._process = Process(cache_folder)
        self._changed = threading.Condition()
        self._jobs: OrderedDict[Hashable, _Job] = OrderedDict()
        self._thread: threading.Thread | None = None

    def ask(self, setup: Setup, plan: Plan, caller: Hashable, most_per_caller: int) -> Progress:
        """Never waits. The job runs for as long as someone keeps asking, once for all of them."""
        key = (setup.key, plan)
        with self._changed:
            job = self._jobs.get(key) or _Job(None, plan)
            was_stopped = job.was_stopped
            job.was_stopped = False  # Asking again carries on.
            if job.setup is None and job.blocks_done < plan.blocks and not was_stopped:
                self._check_room(caller, most_per_caller)
                job.setup = setup
                job.caller = caller
                self._wake()
            job.asked_at = time.monotonic()
            self._keep(key, job)
            share = job.blocks_done / plan.blocks
            return Progress(job.result, share, self._process.notice, was_stopped)

    def _queued(self) -> list[_Job]:
        for job in self._jobs.values():
            if time.monotonic() - job.asked_at > PATIENCE_SECONDS:
                job.setup = None
        return [job for job in self._jobs.values() if job.setup]

    def _check_room(self, caller: Hashable, most_per_caller: int) -> None:
        queued = self._queued()
        own = [job for job in queued if job.caller == caller]  # The stalest comes first.
        if len(queued) < MOST_QUEUED and len(own) < most_per_caller:
            return
        if own and time.monotonic() - own[0].asked_at > STALE_SECONDS:
            own[0].setup = None
            return
        raise QueueFull if len(queued) >= MOST_QUEUED else CallersShareFull

    def _keep(self, key: Hashable, job: _Job) -> None:
        self._jobs[key] = job
        self._jobs.move_to_end(key)
        if len(self._jobs) > RESULTS_KEPT:
            oldest = next(each for each, kept in self._jobs.items() if kept.setup is None)
            del self._jobs[oldest]

    def _wake(self) -> None:
        if self._thread is None:
            self._thread = threading.Thread(target=self._work, name="simulations", daemon=True)
            self._thread.start()
        self._changed.notify()

    def _work(self) -> None:
        while True:
            with self._changed:
                queued = self._changed.wait_for(self._queued, IDLE_SECONDS)
                if not queued:
                    self._process.stop()
                    continue
                # The job with least to show goes next, so a first answer waits for no other's last.
                job = min(queued, key=lambda each: each.blocks_done)
                setup = job.setup
            assert setup
            self._play_next_block(job, setup)

    def _play_next_block(self, job: _Job, setup: Setup) -> None:
        try:
            result = self._process.play(setup, job.plan, job.blocks_done)
        except Stopped as error:
            logger.error("The simulator's process stopped: %s", error)
            with self._changed:
                job.was_stopped = True
                job.setup = None
            return
        with self._changed:
            job.result = job.result + result if job.result else result
            job.blocks_done += 1
            if job.blocks_done == job.plan.blocks:
                job.setup = None
