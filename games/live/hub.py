"""This process's sockets, by table. One thread reads the database for all of them."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import tzinfo
from typing import Any, TypeVar

from django.db import Error, connection

from games.models import Player, Table
from games.selectors.state import TableState
from games.services import reactions
from games.services.errors import Busy
from games.services.table import notices

from . import listener, pushes
from .sockets import Message, Receive, Send, Socket, header, table_asked_for

T = TypeVar("T")
RETRY_SECONDS = 1
# Each socket adds a push to every move at its table. Watchers beyond this limit poll instead, and
# seated players are always let in.
MAX_SOCKETS_AT_A_TABLE = 100
FULL_FOR_SECONDS = 30
# At a table with more sockets than this, watchers get at most one push every CROWD_SECONDS.
CROWD = 12
CROWD_SECONDS = 0.5
logger = logging.getLogger(__name__)


class Hub:
    def __init__(self) -> None:
        self._sockets: dict[str, set[Socket]] = {}
        self._due_a_push: dict[str, set[Socket]] = {}
        self._crowds_to_tell: set[str] = set()
        self._wake = asyncio.Event()
        self._thread = ThreadPoolExecutor(1, "pushes")

    def start(self) -> None:
        loop = asyncio.get_running_loop()

        def on_commit(state: TableState) -> None:
            """Renders on the thread that made the move, which has already loaded the table."""
            sockets = list(self._sockets.get(state.table.pk, ()))
            if len(sockets) > CROWD:
                sockets = [each for each in sockets if state.seat_of(each.viewer)]
                loop.call_soon_threadsafe(self._tell_crowd_soon, state.table.pk)
            if sockets:
                push = pushes.render(state, *_audience(sockets))
                loop.call_soon_threadsafe(_offer, sockets, push)

        def on_notice(table_id: str) -> None:
            if table_id in self._sockets:
                loop.call_soon_threadsafe(self._on_change, table_id)

        def on_reaction(notice: str) -> None:
            loop.call_soon_threadsafe(self._pass_on_reaction, *reactions.read_notice(notice))

        def on_gap() -> None:
            loop.call_soon_threadsafe(lambda: self._queue_everyone_at(*self._sockets))

        if connection.vendor == "postgresql":
            listener.start({notices.CHANNEL: on_notice, reactions.CHANNEL: on_reaction}, on_gap)
        else:
            notices.listeners.append(on_commit)
            reactions.listeners.append(on_reaction)
        self._task = loop.create_task(self._deliver())

    async def serve(self, scope: Message, receive: Receive, send: Send) -> None:
        await receive()
        try:
            table_id = table_asked_for(scope)
            if table_id is None:
                raise Table.DoesNotExist
            socket = await self._in_thread(pushes.admit, table_id, header(scope, b"cookie"))
        except (Table.DoesNotExist, Error):
            await send({"type": "websocket.close"})
            return
        is_full = len(self._sockets.get(table_id, ())) >= MAX_SOCKETS_AT_A_TABLE
        if is_full and not socket.is_seated:
            raise Busy("watchers at this table", FULL_FOR_SECONDS)
        self._sockets.setdefault(table_id, set()).add(socket)
        try:
            await send({"type": "websocket.accept"})
            self._queue(table_id, {socket})
            await socket.run(receive, send)
        finally:
            self._sockets[table_id].remove(socket)
            if not self._sockets[table_id]:
                del self._sockets[table_id]

    def _pass_on_reaction(self, table_id: str, message: str) -> None:
        for socket in self._sockets.get(table_id, ()):
            socket.offer_reaction(message)

    def _on_change(self, table_id: str) -> None:
        sockets = self._sockets.get(table_id, set())
        if len(sockets) > CROWD:
            sockets = {each for each in sockets if each.is_seated}
            self._tell_crowd_soon(table_id)
        self._queue(table_id, sockets)

    def _tell_crowd_soon(self, table_id: str) -> None:
        def tell() -> None:
            self._crowds_to_tell.remove(table_id)
            self._queue_everyone_at(table_id)

        if table_id not in self._crowds_to_tell:
            self._crowds_to_tell.add(table_id)
            asyncio.get_running_loop().call_later(CROWD_SECONDS, tell)

    def _queue_everyone_at(self, *table_ids: str) -> None:
        for table_id in table_ids:
            self._queue(table_id, self._sockets.get(table_id, set()))

    def _queue(self, table_id: str, sockets: set[Socket]) -> None:
        self._due_a_push.setdefault(table_id, set()).update(sockets)
        self._wake.set()

    async def _deliver(self) -> None:
        """Pushes one table at a time. Changes to a table that is waiting go out as one push."""
        while True:
            await self._wake.wait()
            self._wake.clear()
            while self._due_a_push:
                table_id = next(iter(self._due_a_push))
                await self._push(table_id, self._due_a_push.pop(table_id))

    async def _push(self, table_id: str, due: set[Socket]) -> None:
        sockets = list(due & self._sockets.get(table_id, set()))
        if not sockets:
            return
        try:
            _offer(sockets, await self._in_thread(pushes.read, table_id, *_audience(sockets)))
        except Table.DoesNotExist:
            return
        except Exception as error:
            if not isinstance(error, Error):
                logger.exception("A table could not be pushed.")
            asyncio.get_running_loop().call_later(RETRY_SECONDS, self._queue_everyone_at, table_id)

    async def _in_thread(self, work: Callable[..., T], *arguments: Any) -> T:
        def run() -> T:
            try:
                return work(*arguments)
            except Error:
                connection.close()  # The next read opens a new one.
                raise

        return await asyncio.get_running_loop().run_in_executor(self._thread, run)


def _audience(sockets: list[Socket]) -> tuple[list[Player | None], list[int], list[tzinfo | None]]:
    """The viewers, the places among them of browsers that the host has removed, and their zones."""
    viewers = [socket.viewer for socket in sockets]
    removed_browsers = [place for place, socket in enumerate(sockets) if socket.browser_removed]
    return viewers, removed_browsers, [socket.zone for socket in sockets]


def _offer(sockets: list[Socket], push: pushes.Push) -> None:
    for socket, controls in zip(sockets, push.controls, strict=True):
        if controls is None:
            socket.end()
        else:
            socket.is_seated = socket.viewer is not None and socket.viewer.pk in push.seated
            socket.offer(push.version, push.felt, controls)
