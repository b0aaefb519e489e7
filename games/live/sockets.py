"""One browser's socket. It only pushes: moves are ordinary POSTs."""

import asyncio
import contextlib
import re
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
HEARTBEAT_SECONDS = 20
SEND_SECONDS = 5
# The browser then connects again, and so a socket does not long outlive its sign-in.
LIFETIME_SECONDS = 600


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
        self._fresh, self._ended = asyncio.Event(), asyncio.Event()

    def offer(self, version: int, felt: str, controls: str) -> None:
        if version >= self._version:
            self._version, self._felt, self._controls = version, felt, controls
            self._fresh.set()

    def end(self) -> None:
        self._ended.set()

    async def run(self, receive: Receive, send: Send) -> None:
        """Until the browser leaves, speaks or stops reading."""
        waits: list[Awaitable[object]] = [receive(), self._push(send), self._ended.wait()]
        tasks = [asyncio.ensure_future(each) for each in waits]
        try:
            await asyncio.wait(tasks, timeout=LIFETIME_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()

    async def _push(self, send: Send) -> None:
        # A timeout is an OSError too. uvicorn raises RuntimeError once the socket has closed.
        with contextlib.suppress(OSError, RuntimeError):
            while True:
                text = await self._next()
                async with asyncio.timeout(SEND_SECONDS):
                    await send({"type": "websocket.send", "text": text})

    async def _next(self) -> str:
        """The table, without controls that have not changed; or nothing, to show a live line."""
        try:
            async with asyncio.timeout(HEARTBEAT_SECONDS):
                await self._fresh.wait()
        except TimeoutError:
            return ""
        self._fresh.clear()
        controls = self._controls if self._controls != self._controls_sent else ""
        self._controls_sent = self._controls
        return self._felt + controls
