"""What this process knows of damage to its database, and the checks that keep that up to date."""

import logging
import sqlite3
import threading
import time
from pathlib import Path

from . import checks

# Anyone can ask for a check through /readyz, so each is followed by a rest this many times as
# long. A small file is checked on most calls, and a large one every few minutes.
REST_FACTOR = 50
# A check may start while this much rest is still owed, so that quick ones can follow each other.
BURST_SECONDS = 5

logger = logging.getLogger(__name__)

problem: str | None = None
"""While it is set, the database is left alone."""
damage_count = 0
"""How often damage has been found. An older connection may hold bad pages or a replaced file."""

_checking = threading.Lock()
_rest_ends_at = 0.0
_logged_problem: str | None = None


def record_damage(found: str) -> None:
    global problem, damage_count
    problem = found
    damage_count += 1


def check_now(file: Path) -> None:
    global problem, _logged_problem
    count_before = damage_count
    # A query can meet damage that the quick check misses, so only the thorough one clears it.
    found = checks.diagnose(file, thorough=problem is not None)
    if found:
        record_damage(found)
    elif damage_count == count_before:
        problem = None
    if found and not _logged_problem:
        logger.error(found)
    _logged_problem = found


def check_if_due(file: Path, *, wait_seconds: float = 0) -> None:
    """The check has a thread of its own, and only the caller who starts it waits for it."""
    is_due = _rest_ends_at < time.monotonic() + BURST_SECONDS
    if is_due and _checking.acquire(blocking=False):
        thread = threading.Thread(target=_check_and_schedule_rest, args=[file], daemon=True)
        thread.start()
        thread.join(wait_seconds)


def _check_and_schedule_rest(file: Path) -> None:
    global _rest_ends_at
    started = time.monotonic()
    try:
        check_now(file)
    except (OSError, sqlite3.Error):
        pass  # A file that is busy or cannot be opened shows nothing about damage either way.
    finally:
        ended = time.monotonic()
        _rest_ends_at = max(_rest_ends_at, ended) + REST_FACTOR * (ended - started)
        _checking.release()
