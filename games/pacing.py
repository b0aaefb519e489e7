"""Lets other work give way to moves, and stops that work once nobody is waiting for it.

Python runs one thread at a time, so a busy thread slows a move even though the move has a thread
of its own. Paced work therefore runs one task at a time, and that task pauses for a move: before
each query, and wherever it calls `give_way`.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db import connection

# Other work runs for a while after each longest pause, so that endless moves cannot starve it.
LONGEST_PAUSE_SECONDS = 0.1
RUN_AFTER_LONGEST_PAUSE_SECONDS = 0.06
TURN_SECONDS = 0.005
# A task that has not called `give_way` for this long is taken to be waiting for the database or a
# lock, and loses its turn.
SILENCE_SECONDS = 0.15
READS = ("SELECT", "BEGIN DEFERRED", "SET TRANSACTION")


class Abandoned(BaseException):
    """The client has gone. This is not an `Exception`, so that no view handles it as a failure."""


class Postponed(BaseException):
    """The request needs slow work first. It gives up its thread, and runs again afterwards."""

    def __init__(self, key: Hashable, work: Callable[[], object], is_book: bool = True) -> None:
        self.key = key
        self.work = work
        self.is_book = is_book


@dataclass(eq=False)
class Task:
    is_wanted: Callable[[], bool] = lambda: True
    may_start_again: bool = False
    may_hold_locks: bool = False
    """From its first write on, a task is never paused or stopped: a move may be waiting for it."""
    turn_ends_at: float = 0
    """Measured by `time.thread_time`, so that waiting uses up none of a turn."""


class _Turns:
    """The queue of paced tasks. Only the first one runs."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._queue: deque[Task] = deque()
        self._last_active_at = 0.0

    def wait_for(self, task: Task) -> None:
        """A task keeps its turn until it has had its time, and then goes to the back."""
        with self._changed:
            if task not in self._queue or time.thread_time() > task.turn_ends_at:
                self.leave(task)
                self._queue.append(task)
                while self._is_behind_another(task):
                    self._changed.wait(SILENCE_SECONDS)
                    if time.monotonic() - self._last_active_at > SILENCE_SECONDS:
                        self._pass_over_first(task)
                task.turn_ends_at = time.thread_time() + TURN_SECONDS
            self._last_active_at = time.monotonic()

    def leave(self, task: Task) -> None:
        with self._changed:
            if task in self._queue:
                self._queue.remove(task)
                self._last_active_at = time.monotonic()
                self._changed.notify_all()

    def _pass_over_first(self, waiting: Task) -> None:
        if self._is_behind_another(waiting):
            self.leave(self._queue[0])

    def _is_behind_another(self, task: Task) -> bool:
        """A task that was slow to wake may have been dropped from the queue. It then runs."""
        return task in self._queue and self._queue[0] is not task


class _Current(threading.local):
    task: Task | None = None
    repeats_commands = False


_current = _Current()
_turns = _Turns()
_unpaused_until = 0.0
_moves_in_progress = 0
_no_moves = threading.Event()
_no_moves.set()


@contextmanager
def move_in_progress() -> Iterator[None]:
    """Only the event loop's thread may call this, because the count has no lock."""
    global _moves_in_progress
    _moves_in_progress += 1
    _no_moves.clear()
    try:
        yield
    finally:
        _moves_in_progress -= 1
        if _moves_in_progress == 0:
            _no_moves.set()


@contextmanager
def paced(task: Task) -> Iterator[None]:
    task.may_hold_locks = False
    _current.task = task
    try:
        with connection.execute_wrapper(_before_statement):
            give_way()
            yield
    finally:
        _current.task = None
        _turns.leave(task)


def give_way() -> None:
    """Waits for the current task's turn, and then for any move in progress."""
    global _unpaused_until
    task = _current.task
    if task is None or task.may_hold_locks:
        return
    if not task.is_wanted():
        raise Abandoned
    _turns.wait_for(task)
    if not _no_moves.is_set() and time.monotonic() > _unpaused_until:
        moves_ended = _no_moves.wait(LONGEST_PAUSE_SECONDS)
        if not moves_ended:
            _unpaused_until = time.monotonic() + RUN_AFTER_LONGEST_PAUSE_SECONDS
        _turns.wait_for(task)


def postpone_for(key: Hashable, work: Callable[[], object], *, is_book: bool = True) -> None:
    """Raises `Postponed` if the task can start again. Otherwise the caller must do the work."""
    task = _current.task
    if task and task.may_start_again and not task.may_hold_locks:
        raise Postponed(key, work, is_book)


@contextmanager
def repeating_commands() -> Iterator[None]:
    """For a thread that must not do slow work. Its caller catches `Postponed`, and tries again."""
    _current.repeats_commands = True
    try:
        yield
    finally:
        _current.repeats_commands = False


def postpone_undone_command(key: Hashable, work: Callable[[], object]) -> None:
    """Like `postpone_for`, for a command that has been rolled back and so holds no locks."""
    task = _current.task
    if _current.repeats_commands or (task and task.may_start_again):
        raise Postponed(key, work)


def _before_statement(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    if sql.startswith(READS) and "FOR UPDATE" not in sql:
        give_way()
    elif _current.task:
        _current.task.may_hold_locks = True
        _turns.leave(_current.task)
    return execute(sql, *rest)
