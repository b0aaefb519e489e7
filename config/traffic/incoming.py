"""Reads a request's body and headers on the event loop.

No thread is taken until the body has arrived, so unfinished uploads cannot stall the site.
"""

import asyncio
import re
from typing import NamedTuple, TypeAlias

from django.conf import settings

from games.live.sockets import Message, Receive, Send

Headers: TypeAlias = list[tuple[bytes, bytes]]

BODY_SECONDS = 30
CHARSET_PARAMETER = re.compile(rb"(?i);\s*+(?:charset\s*|[^;,=*]*+\*\s*)=[^;,]*")
FRAMING_HEADERS = (b"content-length", b"transfer-encoding")


class IncomingRequest(NamedTuple):
    scope: Message
    body: bytes


async def read_request(scope: Message, receive: Receive, send: Send) -> IncomingRequest | None:
    """Returns None if the body never arrived. A client that is still there has been told so."""
    declared_length = int(dict(scope["headers"]).get(b"content-length", 0))
    try:
        async with asyncio.timeout(BODY_SECONDS):
            body = await _read_body(receive, declared_length)
    except TimeoutError:
        await _reply_and_close(send, status=408)
        return None
    except asyncio.CancelledError:  # The server is stopping.
        await _reply_and_close(send, status=503)
        return None
    if body is None:
        return None
    headers = _safe_headers(scope["headers"])
    headers.append((b"content-length", b"%d" % max(declared_length, len(body))))
    return IncomingRequest(scope | {"headers": headers}, body)


async def _read_body(receive: Receive, declared_length: int) -> bytes | None:
    """The body, or enough of it to show that it is too large. None if the client has gone."""
    if declared_length > settings.MAX_BODY_BYTES:
        return b""  # Django refuses an oversized body by its length alone.
    body = bytearray()
    while len(body) <= settings.MAX_BODY_BYTES:
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        body += message.get("body", b"")
        if not message.get("more_body"):
            break
    return bytes(body)


async def _reply_and_close(send: Send, status: int) -> None:
    headers = [(b"connection", b"close")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body"})


def _safe_headers(headers: Headers) -> Headers:
    kept = []
    for name, value in headers:
        # Django obeys any charset that these name, and crashes on `rot13`. This site reads UTF-8.
        if name in (b"content-type", b"accept"):
            value = CHARSET_PARAMETER.sub(b"", value)
        # WSGI reads "X_Y" as "X-Y", which would let one header pass for another.
        if name not in FRAMING_HEADERS and b"_" not in name:
            kept.append((name, value))
    return kept
