"""HTTP goes through Django's WSGI handler, which takes about half the CPU of its ASGI one."""

import asyncio
import contextlib
import gc
import os
import re
import threading
from collections.abc import Iterator

from django.conf import settings
from django.db import connection
from django.urls import reverse

from . import wsgi

# isort: split
# These need the apps, which the import above has loaded.
from games.live import keeper
from games.live.hub import Hub
from games.live.sockets import Message, Receive, Send

from .lanes import Lane

BODY_SECONDS = 30
EXIT_SECONDS = 1
CHARSET_PARAMETER = re.compile(rb"(?i);\s*+(?:charset\s*|[^;,=*]*+\*\s*)=[^;,]*")
FRAMING_HEADERS = (b"content-length", b"transfer-encoding")
# Whatever can be slow queues for threads of its own, and so never holds up a move.
THREADS_BY_PATH = {
    ("/api/advice", "/learn/calculator/", "/learn/edge/"): 1,
    ("/account/", "/admin/login/"): 1,
    ("/history/rounds.", "/review/", "/host/", "/admin/"): 3,
    # SQLite takes one writer at a time, and more threads would only fight over the interpreter.
    ("/tables/", "/api/tables/"): 1 if connection.vendor == "sqlite" else 4,
    ("",): 3,
}

_lanes = {paths: Lane(wsgi.application, count) for paths, count in THREADS_BY_PATH.items()}
_hub = Hub()


async def application(scope: Message, receive: Receive, send: Send) -> None:
    handler = {"http": _http, "websocket": _hub.serve, "lifespan": _lifespan}[scope["type"]]
    await handler(scope, receive, send)


async def _lifespan(scope: Message, receive: Receive, send: Send) -> None:
    await receive()
    reverse("lobby")  # Imports every view.
    # What is loaded by now lives for good. A full collection pauses every player, so is made rare.
    gc.freeze()
    gc.set_threshold(1000, 10, 100)
    _hub.start()
    keeper.start()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    # A thread that is still answering would wait for this loop for ever, and Python for the thread.
    # Nothing is lost by leaving it: a move is either committed or not.
    last_resort = threading.Timer(EXIT_SECONDS, os._exit, [0])
    last_resort.daemon = True
    last_resort.start()
    await send({"type": "lifespan.shutdown.complete"})


async def _http(scope: Message, receive: Receive, send: Send) -> None:
    """Reads the body before taking a thread, so that unfinished uploads cannot stall the site."""
    # Django refuses an oversized body by its length alone.
    declared = int(dict(scope["headers"]).get(b"content-length", 0))
    try:
        async with asyncio.timeout(BODY_SECONDS):
            body = b"" if declared > settings.MAX_BODY_BYTES else await _read_body(receive)
    except (TimeoutError, asyncio.CancelledError) as error:  # The latter when the server stops.
        status, closing = 408 if isinstance(error, TimeoutError) else 503, (b"connection", b"close")
        await send({"type": "http.response.start", "status": status, "headers": [closing]})
        await send({"type": "http.response.body"})
        return
    if body is None:
        return
    headers = list(_plain_headers(scope["headers"]))
    headers.append((b"content-length", b"%d" % max(declared, len(body))))
    lane = next(lane for paths, lane in _lanes.items() if scope["path"].startswith(paths))
    with contextlib.suppress(asyncio.CancelledError):  # The server is stopping.
        await lane.serve(scope | {"headers": headers}, body, send)


async def _read_body(receive: Receive) -> bytes | None:
    """The body, or enough of it to show that it is too large. None if the client has gone."""
    body = bytearray()
    while len(body) <= settings.MAX_BODY_BYTES:
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        body += message.get("body", b"")
        if not message.get("more_body"):
            break
    return bytes(body)


def _plain_headers(headers: list[tuple[bytes, bytes]]) -> Iterator[tuple[bytes, bytes]]:
    for name, value in headers:
        # Django obeys any charset that these name, and crashes on `rot13`. All is UTF-8 here.
        if name in (b"content-type", b"accept"):
            value = CHARSET_PARAMETER.sub(b"", value)
        # WSGI reads "X_Y" as "X-Y", which would let one header pass for another.
        if name not in FRAMING_HEADERS and b"_" not in name:
            yield name, value
