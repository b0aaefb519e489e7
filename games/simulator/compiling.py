"""Notices when Numba has to compile, which it does only if its cache lacks the code."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cache
from typing import Any

from numba.core import event


class _Announcer(event.Listener):
    def __init__(self, announce: Callable[[], None]) -> None:
        self._announce_once = cache(announce)

    def on_start(self, event: Any) -> None:
        self._announce_once()

    def on_end(self, event: Any) -> None:
        pass


def announced(announce: Callable[[], None]) -> AbstractContextManager[object]:
    return event.install_listener("numba:compile", _Announcer(announce))
