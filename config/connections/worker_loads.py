"""Workers listen on one socket, and whichever has the fewest connections takes the next.

Left to the kernel, the first worker to wake takes all that are waiting.
"""

import ctypes
import os
import time
from multiprocessing.sharedctypes import RawArray

SILENT_SECONDS = 1
"""A worker that has not reported for this long is dead or stuck, and nobody waits for it."""
STARTING_SECONDS = 5


class WorkerLoad(ctypes.Structure):
    _fields_ = [
        ("pid", ctypes.c_int64),
        ("connections", ctypes.c_int64),
        ("valid_until", ctypes.c_double),
    ]


class WorkerLoads:
    """A row for each worker, in shared memory. It has no lock, which a dead worker might keep."""

    def __init__(self, workers: int) -> None:
        self._rows = RawArray(WorkerLoad, workers)

    def expect_the_others(self) -> None:
        """Everyone reconnects after a restart, and the first worker up must not get them all."""
        for row in self._rows:
            if row.pid == 0:
                row.valid_until = time.monotonic() + STARTING_SECONDS

    def report(self, connections: int) -> None:
        row = self._own_row()
        row.pid = os.getpid()
        row.connections = connections
        row.valid_until = time.monotonic() + SILENT_SECONDS

    def another_has_fewer(self, connections: int) -> bool:
        now = time.monotonic()
        return any(row.connections < connections and row.valid_until > now for row in self._rows)

    def _own_row(self) -> WorkerLoad:
        """A new worker takes an unused row, or the one that has been silent for longest.

        If two take the same row, the loser finds another at its next report.
        """
        rows: list[WorkerLoad] = list(self._rows)
        for row in rows:
            if row.pid == os.getpid():
                return row
        return min(rows, key=lambda row: (row.pid != 0, row.valid_until))
