"""The server's end of the pipe to the simulating process."""

import os
import pickle
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from .plans import Plan, Result, Setup

IMPORT_ROOT = Path(__file__).parents[2]
LOWEST_PRIORITY = 19


class Stopped(Exception):
    """The process ended, or could not start."""


class Process:
    """It starts when it is first needed. Only one thread may use it."""

    def __init__(self, cache_folder: Path) -> None:
        self._cache_folder = cache_folder
        self._running: subprocess.Popen[bytes] | None = None
        self.notice = ""
        """Why the block under way is slow to come, if the process has said."""

    def play(self, setup: Setup, plan: Plan, block: int) -> Result:
        try:
            return self._exchange((setup, plan, block))
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.stop()
            raise Stopped(repr(error)) from error
        finally:
            self.notice = ""

    def _exchange(self, order: object) -> Result:
        if self._running is None or self._running.poll() is not None:
            self.stop()
            self._running = _start(self._cache_folder)
        assert self._running.stdin
        assert self._running.stdout
        pickle.dump(order, self._running.stdin)
        self._running.stdin.flush()
        reply: Result | str = pickle.load(self._running.stdout)
        while isinstance(reply, str):
            self.notice = reply
            reply = pickle.load(self._running.stdout)
        return reply

    def stop(self) -> None:
        if self._running:
            # Leaving the block closes the pipes, and waits for the process.
            with suppress(BrokenPipeError), self._running:
                self._running.kill()
            self._running = None


def _start(cache_folder: Path) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-m", "games.simulator.worker", str(cache_folder)]
    started = subprocess.Popen(
        command, cwd=IMPORT_ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    if hasattr(os, "setpriority"):  # Windows has none.
        os.setpriority(os.PRIO_PROCESS, started.pid, LOWEST_PRIORITY)
    return started
