"""Keeps the log short enough to read, whatever goes wrong and however often."""

import logging
import threading
import traceback
from dataclasses import dataclass
from typing import TextIO

from games.services.errors import OUTAGES

from .damage import is_damage

MAX_REPEATS = 5
PERIOD_SECONDS = 60


class BriefOutages(logging.Filter):
    """A lost database or a full disk fails every request, and a line for each is enough."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, OUTAGES) or is_damage(error):
            cause = " ".join(str(error).split())
            record.msg = f"{record.getMessage()}: {cause}"
            record.args = ()
            record.exc_info = None
        return True


@dataclass
class Repeats:
    count: int = 0
    last_line: str = ""


class Console(logging.StreamHandler):  # type: ignore[type-arg]
    """Writes the first few records of each kind in a minute, then says how many more there were."""

    def __init__(self, stream: TextIO | None = None) -> None:
        super().__init__(stream)
        self._seen: dict[tuple[object, ...], Repeats] = {}

    def emit(self, record: logging.LogRecord) -> None:
        if not self._seen:
            timer = threading.Timer(PERIOD_SECONDS, self.report_left_out)
            timer.daemon = True
            timer.start()
        repeats = self._seen.setdefault(_kind(record), Repeats())
        repeats.count += 1
        if repeats.count <= MAX_REPEATS:
            super().emit(record)
        else:
            repeats.last_line = record.getMessage().partition("\n")[0]

    def report_left_out(self) -> None:
        """Says how many records were left out, and starts counting afresh."""
        self.acquire()
        try:
            for repeats in self._seen.values():
                if repeats.count > MAX_REPEATS:
                    left_out = repeats.count - MAX_REPEATS
                    line = f"Left out {left_out:,} more like this: {repeats.last_line}"
                    super().emit(logging.makeLogRecord({"msg": line}))
            self._seen.clear()
        finally:
            self.release()

    def close(self) -> None:
        self.report_left_out()
        super().close()


def report_left_out() -> None:
    for handler in logging.root.handlers:
        if isinstance(handler, Console):
            handler.report_left_out()


def _kind(record: logging.LogRecord) -> tuple[object, ...]:
    """Records are alike if they were logged and raised at the same places, whatever their words."""
    error = record.exc_info[1] if record.exc_info else None
    frames = traceback.walk_tb(error.__traceback__) if error else ()
    raised_through = tuple((frame.f_code.co_filename, line) for frame, line in frames)
    return (record.name, record.pathname, record.lineno, type(error), raised_through)
