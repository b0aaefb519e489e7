"""Runs Django's WSGI handler on a few threads, for a request whose body has been read."""

import asyncio
import contextlib
import io
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from a2wsgi.wsgi import build_environ

from games.live.sockets import Message, Send

STREAM_BYTES = 64 * 1024


class Lane:
    """A reply crosses to the event loop in one piece, unless it is a long stream.

    a2wsgi's own middleware makes the thread wait for the loop four times in each request.
    """

    def __init__(self, application: Any, threads: int) -> None:
        self._application, self._threads = application, ThreadPoolExecutor(threads, "requests")

    async def serve(self, scope: Message, body: bytes, send: Send) -> None:
        loop = asyncio.get_running_loop()

        async def send_all(messages: list[Message]) -> None:
            for message in messages:
                await send(message)

        def send_early(messages: list[Message]) -> None:
            asyncio.run_coroutine_threadsafe(send_all(messages), loop).result()

        environ = build_environ(scope, io.BytesIO(body))  # type: ignore[arg-type]
        await send_all(await loop.run_in_executor(self._threads, self._answer, environ, send_early))

    def _answer(
        self, environ: object, send_early: Callable[[list[Message]], None]
    ) -> list[Message]:
        unsent: list[Message] = []

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            raw = [(k.lower().encode("latin-1"), v.strip().encode("latin-1")) for k, v in headers]
            unsent.append(
                {"type": "http.response.start", "status": int(status[:3]), "headers": raw}
            )

        body = b""
        with contextlib.closing(self._application(environ, start_response)) as chunks:
            for chunk in chunks:
                if len(body) >= STREAM_BYTES:
                    part = {"type": "http.response.body", "body": body, "more_body": True}
                    send_early([*unsent, part])
                    unsent, body = [], b""
                body += chunk
        return [*unsent, {"type": "http.response.body", "body": body}]
