"""One browser's socket. It only pushes: moves are ordinary POSTs."""

import asyncio
import contextlib
import random
import re
import time
from asyncio import FIRST_COMPLETED
from collections import deque
from collections.abc import Awaitable, Callable
from datetime import tzinfo
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

from games.models import Player
from games.models.ids import ID_PATTERN

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

PATH = re.compile(f"/tables/({ID_PATTERN})/live/")
# A socket is sent something at least every other beat, and is closed if one send takes a whole
# beat. The browser treats a longer silence as a lost connection, and must do so well within a turn.
BEAT_SECONDS = 3
# Sockets beat in this many groups, because each waking of the event loop interrupts a move.
BEAT_GROUPS = 30
# A socket is closed after at most this many beats, so that it does not long outlive its sign-in.
# The browser then connects again.
MOST_BEATS = 200
# This is two from each seat. A reader who is further behind loses the oldest.
MAX_WAITING_REACTIONS = 10


def header(scope: Message, name: bytes) -> str:
    return next((value.decode("latin-1") for key, value in scope["headers"] if key == name), "")


def table_asked_for(scope: Message) -> str | None:
    """Returns None for another site's page, whose socket would carry the player's cookie too."""
    origin = header(scope, b"origin")
    path = PATH.fullmatch(scope["path"])
    with contextlib.suppress(ValueError):
        is_same_host = urlsplit(origin).netloc == header(scope, b"host")
        if path and origin and (is_same_host or origin in settings.CSRF_TRUSTED_ORIGINS):
            return path[1]
    return None


def _seconds_to_next_beat() -> float:
    seconds_between_groups = BEAT_SECONDS / BEAT_GROUPS
    return BEAT_SECONDS - time.monotonic() % seconds_between_groups


class Socket:
    """Holds only the latest table and a few reactions, so a slow reader costs no more memory."""

    def __init__(
        self,
        viewer: Player | None,
        *,
        is_seated: bool = False,
        browser_removed: bool = False,
        zone: tzinfo | None = None,
    ) -> None:
        self.browser_removed = browser_removed
        self.is_seated = is_seated
        self.viewer = viewer
        self.zone = zone
        self._version = 0
        self._felt = ""
        self._controls = ""
        self._controls_sent = ""
        self._reactions: deque[str] = deque(maxlen=MAX_WAITING_REACTIONS)
        self._due = asyncio.Event()
        self._ended = asyncio.Event()
        self._sends = 0
        self._sending = False

    def offer(self, version: int, felt: str, controls: str) -> None:
        is_repeat = version == self._version and controls == self._controls
        if version >= self._version and not is_repeat:
            self._version = version
            self._felt = felt
            self._controls = controls
            self._due.set()

    def offer_reaction(self, message: str) -> None:
        self._reactions.append(message)
        self._due.set()

    def end(self) -> None:
        self._ended.set()

    async def run(self, receive: Receive, send: Send) -> None:
        """Pushes until the browser disconnects, sends a message or stops reading."""
        waits: list[Awaitable[object]] = [
            receive(),
            self._push(send),
            self._beat(),
            self._ended.wait(),
        ]
        tasks = [asyncio.ensure_future(each) for each in waits]
        try:
            await asyncio.wait(tasks, return_when=FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()

    async def _beat(self) -> None:
        """Returns when the socket is old or stuck. One timer for each push would cost more."""
        # Sockets that connected together, as after a restart, should not end together.
        for _ in range(random.randint(MOST_BEATS // 2, MOST_BEATS)):
            sends_before = self._sends
            was_sending = self._sending
            await asyncio.sleep(_seconds_to_next_beat())
            if self._sends == sends_before:
                if was_sending:
                    return
                self._due.set()

    async def _push(self, send: Send) -> None:
        # uvicorn raises RuntimeError once the socket has closed.
        with contextlib.suppress(OSError, RuntimeError):
            while await self._due.wait():
                self._due.clear()
                self._sends += 1
                self._sending = True
                await send({"type": "websocket.send", "text": self._take_message()})
                self._sending = False

    def _take_message(self) -> str:
        """The table goes first. Each reaction is a message of its own."""
        message = self._take_news()
        if self._reactions and not message:
            message = self._reactions.popleft()
        if self._reactions:
            self._due.set()
        return message

    def _take_news(self) -> str:
        """Takes whatever is unsent. An empty message tells the browser that it is connected."""
        controls = self._controls if self._controls != self._controls_sent else ""
        news = self._felt + controls
        self._felt = ""
        self._controls_sent = self._controls
        return news
