"""Accepts connections in place of asyncio, which would accept until it ran out of open files."""

import asyncio
import logging
import socket
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

import uvicorn

from .. import logs
from . import open_files, protocol, refusal
from .worker_loads import WorkerLoads

REPORT_SECONDS = 0.1
PAUSE_SECONDS = 0.002
ACCEPTS_AT_ONCE = 64
logger = logging.getLogger(__name__)


class Config(uvicorn.Config):
    """uvicorn hands this to each worker, and lets it choose the event loop."""

    def __init__(self, app: str, **options: Any) -> None:
        super().__init__(app, http=protocol.TimedProtocol, **options)
        open_files.raise_limit()
        self.loads = WorkerLoads(self.workers)

    def get_loop_factory(self) -> Callable[[], asyncio.AbstractEventLoop]:
        return partial(Loop, self.loads)


class Loop(asyncio.SelectorEventLoop):
    def __init__(self, loads: WorkerLoads) -> None:
        super().__init__()
        self.loads = loads

    async def create_server(  # type: ignore[override]
        self, new_protocol: Callable[[], asyncio.Protocol], *, sock: socket.socket, **unused: Any
    ) -> "Acceptor":
        self.loads.expect_the_others()
        return Acceptor(sock, new_protocol, self.loads)


class CountedSocket(socket.socket):
    """A socket that is counted until it is closed, whichever protocol it speaks by then."""

    def close(self) -> None:
        _admitted.discard(self)
        _refused.discard(self)
        super().close()


_admitted: set[CountedSocket] = set()
_refused: set[CountedSocket] = set()


class Acceptor:
    """Serves one listening socket. uvicorn needs only its `close` and `wait_closed`."""

    def __init__(
        self,
        listener: socket.socket,
        new_protocol: Callable[[], asyncio.Protocol],
        loads: WorkerLoads,
    ) -> None:
        self._loop = asyncio.get_running_loop()
        self._listener = listener
        self._new_protocol = new_protocol
        self._loads = loads
        self._tasks: set[asyncio.Task[object]] = set()
        listener.setblocking(False)
        self._start(self._report_and_drop_overdue())
        self._next_listen = self._loop.call_soon(self._listen)

    def close(self) -> None:
        self._next_listen.cancel()
        self._loop.remove_reader(self._listener)
        for task in self._tasks:
            task.cancel()
        logs.report_left_out()  # A process that SIGTERM ends runs no exit handlers.

    async def wait_closed(self) -> None:
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _report_and_drop_overdue(self) -> None:
        while True:
            protocol.drop_overdue()
            self._loads.report(len(_admitted))
            await asyncio.sleep(REPORT_SECONDS)

    def _listen(self) -> None:
        self._loop.add_reader(self._listener, self._accept_several)

    def _pause(self, seconds: float) -> None:
        """New connections wait in the kernel's queue meanwhile, or go to another worker."""
        self._loop.remove_reader(self._listener)
        self._next_listen = self._loop.call_later(seconds, self._listen)

    def _accept_several(self) -> None:
        """With only one at a time, a busy event loop would fall behind the arrivals."""
        for _ in range(ACCEPTS_AT_ONCE):
            if not self._accept_one():
                return

    def _accept_one(self) -> bool:
        self._loads.report(len(_admitted))
        another_has_fewer = self._loads.another_has_fewer(len(_admitted))
        if another_has_fewer or len(_refused) >= open_files.REFUSALS_AT_ONCE:
            self._pause(PAUSE_SECONDS)
            return False
        try:
            accepted, _ = self._listener.accept()
        except (BlockingIOError, ConnectionAbortedError):
            return False  # None is left, another worker took it, or its client gave up.
        except OSError as error:
            logger.error("Cannot accept a connection: %s.", error.strerror)
            self._pause(REPORT_SECONDS)
            return False
        client = CountedSocket(fileno=accepted.detach())
        client.setblocking(False)
        self._admit_or_refuse(client)
        return True

    def _admit_or_refuse(self, client: CountedSocket) -> None:
        has_room = len(_admitted) < open_files.most_connections()
        if has_room or protocol.make_room(refusal.reply_to(b"")):
            _admitted.add(client)
            self._loads.report(len(_admitted))
            self._start(self._loop.connect_accepted_socket(self._new_protocol, client))
        else:
            logger.warning(
                "Turned a connection away, because %d are open. "
                "For more, raise the limit on open files (ulimit -n).",
                len(_admitted),
            )
            _refused.add(client)
            self._start(refusal.refuse(client))

    def _start(self, work: Coroutine[Any, Any, object]) -> None:
        task = self._loop.create_task(work)
        self._tasks.add(task)  # The loop itself keeps only a weak reference.
        task.add_done_callback(self._tasks.discard)
