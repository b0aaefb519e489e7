"""One browser's socket. It only pushes: moves are ordinary POSTs."""

import asyncio
import contextlib
import random
import re
from asyncio import FIRST_COMPLETED
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

from games.models import Player
from games.models.ids import ID_PATTERN

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

PATH = re.compile(f"/tables/({ID_PATTERN})/live/")
# A socket hears something at least every other beat. One that takes a whole beat to read it ends.
BEAT_SECONDS = 15
# The browser then connects again, and so a socket does not long outlive its sign-in.
MOST_BEATS = 40


def header(scope: Message, name: bytes) -> str:
    return next((value.decode("latin-1") for key, value in scope["headers"] if key == name), "")


def table_asked_for(scope: Message) -> str | None:
    """None unless a page of this site asks: a browser sends its cookie with any site's socket."""
    origin, path = header(scope, b"origin"), PATH.fullmatch(scope["path"])
    with contextlib.suppress(ValueError):
        ours = urlsplit(origin).netloc == header(scope, b"host")
        if path and origin and (ours or origin in settings.CSRF_TRUSTED_ORIGINS):
            return path[1]
    return None


class Socket:
    """Holds only the latest table, so a slow reader costs no memory before it is dropped."""

    def __init__(self, viewer: Player | None) -> None:
        self.viewer, self._version = viewer, 0
        self._felt = self._controls = self._controls_sent = ""
        self._due, self._ended = asyncio.Event(), asyncio.Event()
        self._sends, self._sending = 0, False

    def offer(self, version: int, felt: str, controls: str) -> None:
        if version >= self._version:
            self._version, self._felt, self._controls = version, felt, controls
            self._due.set()

    def end(self) -> None:
        self._ended.set()

    async def run(self, receive: Receive, send: Send) -> None:
        """Until the browser leaves, speaks or stops reading."""
        waits: list[Awaitable[object]] = [receive(), self._push(send), self._ended.wait()]
        tasks = [asyncio.ensure_future(each) for each in waits]
        try:
            # Sockets that connected together, as after a restart, should not end together.
            for _ in range(random.randint(MOST_BEATS // 2, MOST_BEATS)):
                if not await self._beat(tasks):
                    return
        finally:
            for task in tasks:
                task.cancel()

    async def _beat(self, tasks: list[asyncio.Task[object]]) -> bool:
        """Waits one beat, and says whether to go on. One timer for each push would cost more."""
        sends, was_sending = self._sends, self._sending
        done, _ = await asyncio.wait(tasks, timeout=BEAT_SECONDS, return_when=FIRST_COMPLETED)
        if self._sends == sends:
            if was_sending:
                return False
            self._due.set()
        return not done

    async def _push(self, send: Send) -> None:
        # uvicorn raises RuntimeError once the socket has closed.
        with contextlib.suppress(OSError, RuntimeError):
            while await self._due.wait():
                self._due.clear()
                self._sends, self._sending = self._sends + 1, True
                await send({"type": "websocket.send", "text": self._news()})
                self._sending = False

    def _news(self) -> str:
        """The table, without controls that have not changed; or nothing, to show a live line."""
        controls = self._controls if self._controls != self._controls_sent else ""
        news, self._felt, self._controls_sent = self._felt + controls, "", self._controls
        return news
