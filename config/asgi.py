"""The ASGI application that the server runs.

HTTP goes through Django's WSGI handler, which takes about half the CPU of its ASGI one.
"""

import asyncio
import contextlib

from . import wsgi

# isort: split
# These need the apps, which the import above has loaded.
from games.live.hub import Hub
from games.live.sockets import Message, Receive, Send

from . import lifespan
from .traffic.dispatcher import Dispatcher
from .traffic.incoming import read_request

_hub = Hub()
_dispatcher = Dispatcher(wsgi.application, _hub.serve)


async def application(scope: Message, receive: Receive, send: Send) -> None:
    match scope["type"]:
        case "http":
            await _handle_http(scope, receive, send)
        case "websocket":
            await _dispatcher.handle_socket(scope, receive, send)
        case "lifespan":
            await lifespan.run(_hub, receive, send)
        case unknown:
            raise ValueError(f"Cannot serve a connection of the type {unknown!r}.")


async def _handle_http(scope: Message, receive: Receive, send: Send) -> None:
    request = await read_request(scope, receive, send)
    if request is None:
        return
    with contextlib.suppress(asyncio.CancelledError):  # The server is stopping.
        await _dispatcher.handle_request(request.scope, request.body, receive, send)
