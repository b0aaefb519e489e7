"""HTTP goes through Django's WSGI handler, which takes about half the CPU of its ASGI one."""

import asyncio
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings

from . import wsgi

# isort: split
# These need the apps, which the import above has loaded.
from games.live import keeper
from games.live.hub import Hub
from games.live.sockets import Message, Receive, Send

THREADS = 4
FRAMING_HEADERS = (b"content-length", b"transfer-encoding")

_django: Any = WSGIMiddleware(wsgi.application, workers=THREADS)  # type: ignore[arg-type]
_hub = Hub()


async def application(scope: Message, receive: Receive, send: Send) -> None:
    handler = {"http": _http, "websocket": _hub.serve, "lifespan": _lifespan}[scope["type"]]
    await handler(scope, receive, send)


async def _lifespan(scope: Message, receive: Receive, send: Send) -> None:
    await receive()
    _hub.start()
    keeper.start()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await send({"type": "lifespan.shutdown.complete"})


async def _http(scope: Message, receive: Receive, send: Send) -> None:
    """Reads the body before taking a thread, so that unfinished uploads cannot stall the site."""
    # Django refuses an oversized body by its length alone.
    declared = int(dict(scope["headers"]).get(b"content-length", 0))
    try:
        body = b"" if declared > settings.MAX_BODY_BYTES else await _read_body(receive)
    except asyncio.CancelledError:  # The server is stopping.
        await send({"type": "http.response.start", "status": 503})
        await send({"type": "http.response.body"})
        return
    if body is None:
        return

    async def replay() -> Message:
        return {"type": "http.request", "body": body}

    # WSGI reads "X_Y" as "X-Y", which would let one header pass for another.
    headers = [h for h in scope["headers"] if h[0] not in FRAMING_HEADERS and b"_" not in h[0]]
    headers.append((b"content-length", b"%d" % max(declared, len(body))))
    await _django(scope | {"headers": headers}, replay, send)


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
