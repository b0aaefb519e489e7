"""Answers a request that met a bound, without a thread or the database."""

import asyncio

from django.core.handlers.wsgi import WSGIRequest

from config.web import errors
from config.web.cross_origin import open_deck_api
from games.live.sockets import Message, Send
from games.services.errors import Throttled

from .replies import environ_of, start_message

# A client that asks again at once would otherwise fill the event loop with refusals.
DELAY_SECONDS = 0.4
REFUSALS_IN_A_FLOOD = 10

_refusals_waiting = 0


def is_flooded() -> bool:
    return _refusals_waiting >= REFUSALS_IN_A_FLOOD


async def _delay() -> None:
    global _refusals_waiting
    _refusals_waiting += 1
    try:
        await asyncio.sleep(DELAY_SECONDS)
    finally:
        _refusals_waiting -= 1


async def refuse_request(scope: Message, send: Send, refusal: Throttled) -> None:
    await _delay()
    refusing_view = open_deck_api(
        lambda request: errors.throttled(request, refusal, anonymous=True)
    )
    response = refusing_view(WSGIRequest(environ_of(scope, b"")))
    response["Content-Length"] = len(response.content)
    response["Content-Security-Policy"] = "default-src 'self'"
    await send(start_message(response.status_code, list(response.items())))
    await send({"type": "http.response.body", "body": response.content})


async def refuse_socket(send: Send, refusal: Throttled) -> None:
    await _delay()
    start = start_message(refusal.status, [("Retry-After", str(refusal.seconds))])
    await send(start | {"type": "websocket.http.response.start"})
    await send({"type": "websocket.http.response.body", "body": str(refusal).encode()})
