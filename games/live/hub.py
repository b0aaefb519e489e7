"""This process's sockets, by table. One thread reads for them all."""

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
    def __init__(self) -> None:
        self._sockets: dict[str, set[Socket]] = {}
        self._unread: dict[str, None] = {}
        self._wake = asyncio.Event()
        self._thread = ThreadPoolExecutor(1, "pushes")

    def start(self) -> None:
        loop = asyncio.get_running_loop()

        def on_commit(at: LockedTable) -> None:
            """Renders on the mover's thread, which has the table in hand and need not queue."""
            if sockets := list(self._sockets.get(at.table.pk, ())):
                push = pushes.render(at, at.wallets.balance, [each.viewer for each in sockets])
                loop.call_soon_threadsafe(_offer, sockets, push)

        def on_notice(table_id: str) -> None:
            if table_id in self._sockets:
                loop.call_soon_threadsafe(self._mark, table_id)

        def on_gap() -> None:
            loop.call_soon_threadsafe(lambda: self._mark(*self._sockets))

        if connection.vendor == "postgresql":
            listener.start(on_notice, on_gap)
        else:
            notices.listeners.append(on_commit)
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

    def _mark(self, *table_ids: str) -> None:
        self._unread |= dict.fromkeys(table_ids)
        self._wake.set()

    async def _deliver(self) -> None:
        """One table at a time. Changes that come meanwhile go out as one push."""
        while True:
            await self._wake.wait()
            self._wake.clear()
            while self._unread:
                del self._unread[table_id := next(iter(self._unread))]
                await self._push(table_id)

    async def _push(self, table_id: str) -> None:
        if not (sockets := list(self._sockets.get(table_id, ()))):
            return
        try:
            viewers = [socket.viewer for socket in sockets]
            _offer(sockets, await self._in_thread(pushes.read, table_id, viewers))
        except Table.DoesNotExist:
            return
        except Exception as error:
            if not isinstance(error, Error):
                logger.exception("A table could not be pushed.")
            asyncio.get_running_loop().call_later(RETRY_SECONDS, self._mark, table_id)

    async def _in_thread(self, work: Callable[..., T], *arguments: Any) -> T:
        def run() -> T:
            try:
                return work(*arguments)
            except Error:
                connection.close()  # The next read opens a new one.
                raise

        return await asyncio.get_running_loop().run_in_executor(self._thread, run)


def _offer(sockets: list[Socket], push: pushes.Push) -> None:
    for socket, controls in zip(sockets, push.controls, strict=True):
        if controls is None:
            socket.end()
        else:
            socket.offer(push.version, push.felt, controls)
