"""This process's sockets, by table. One thread reads and renders for them all."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import Error, connection

from games.models import Table
from games.services import notices
from games.services.locking import LockedTable

from . import listener, pushes
from .sockets import Message, Receive, Send, Socket, header, table_asked_for

T = TypeVar("T")
RETRY_SECONDS = 1
logger = logging.getLogger(__name__)


class Hub:
    def __init__(self, thread: ThreadPoolExecutor) -> None:
        self._sockets: dict[str, set[Socket]] = {}
        self._changed: dict[str, LockedTable | None] = {}
        self._wake = asyncio.Event()
        self._thread = thread

    def start(self) -> None:
        loop = asyncio.get_running_loop()

        def on_change(table_id: str, committed: LockedTable | None = None) -> None:
            if table_id in self._sockets:
                loop.call_soon_threadsafe(self._mark, table_id, committed)

        def on_gap() -> None:
            loop.call_soon_threadsafe(self._mark_all)

        if connection.vendor == "postgresql":
            listener.start(on_change, on_gap)
        else:
            notices.listeners.append(on_change)
        self._task = loop.create_task(self._deliver())

    async def serve(self, scope: Message, receive: Receive, send: Send) -> None:
        await receive()
        try:
            if (table_id := table_asked_for(scope)) is None:
                raise Table.DoesNotExist
            socket = Socket(await self._in_thread(pushes.admit, table_id, header(scope, b"cookie")))
        except (Table.DoesNotExist, Error):
            await send({"type": "websocket.close"})
            return
        await send({"type": "websocket.accept"})
        self._sockets.setdefault(table_id, set()).add(socket)
        self._mark(table_id)
        try:
            await socket.run(receive, send)
        finally:
            self._sockets[table_id].remove(socket)
            if not self._sockets[table_id]:
                del self._sockets[table_id]

    def _mark(self, table_id: str, committed: LockedTable | None = None) -> None:
        self._changed[table_id] = committed
        self._wake.set()

    def _mark_all(self) -> None:
        for table_id in self._sockets:
            self._mark(table_id)

    async def _deliver(self) -> None:
        """One table at a time. Changes that come meanwhile go out as one push."""
        while True:
            await self._wake.wait()
            self._wake.clear()
            while self._changed:
                table_id = next(iter(self._changed))
                await self._push(table_id, self._changed.pop(table_id))

    async def _push(self, table_id: str, committed: LockedTable | None) -> None:
        if not (sockets := list(self._sockets.get(table_id, ()))):
            return
        try:
            viewers = [socket.viewer for socket in sockets]
            felt, controls = await self._in_thread(pushes.render, table_id, viewers, committed)
        except Table.DoesNotExist:
            return
        except Exception as error:
            if not isinstance(error, Error):
                logger.exception("A table could not be pushed.")
            asyncio.get_running_loop().call_later(RETRY_SECONDS, self._mark, table_id)
            return
        for socket, own in zip(sockets, controls, strict=True):
            if own is None:
                socket.end()
            else:
                socket.offer(felt, own)

    async def _in_thread(self, work: Callable[..., T], *arguments: Any) -> T:
        def run() -> T:
            try:
                return work(*arguments)
            except Error:
                connection.close()  # The next read opens a new one.
                raise

        return await asyncio.get_running_loop().run_in_executor(self._thread, run)
