"""The 503 of a full server. It is written without Django, so it takes no thread and no file."""

import asyncio
import contextlib
import json
import socket

RETRY_SECONDS = 5
WAIT_SECONDS = 0.5
READ_BYTES = 64 * 1024
DETAIL = "The server has no room for another connection. Nothing was changed. Try again shortly."
PAGE = f"""<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark">
<title>The site is full · Blackjack</title>
<body style="font: 1.1rem/1.5 system-ui; max-width: 30rem; margin: 20vh auto 0; padding: 0 1.5rem">
<h1>The site is full</h1>
<p>{DETAIL}</p>
"""


def reply_to(request: bytes) -> bytes:
    """`request` is as much of one as has arrived."""
    method, _, target = request.decode("latin-1").partition(" ")
    headers = [f"Retry-After: {RETRY_SECONDS}", "Cache-Control: no-store", "Connection: close"]
    if target.startswith("/api/deck/"):
        headers += ["Content-Type: application/json", "Access-Control-Allow-Origin: *"]
        text = json.dumps({"success": False, "error": DETAIL})
    elif target.startswith("/api/"):
        headers.append("Content-Type: application/json")
        text = json.dumps({"error": "unavailable", "detail": DETAIL})
    else:
        headers.append("Content-Type: text/html; charset=utf-8")
        text = PAGE
    body = text.encode()
    lines = ["HTTP/1.1 503 Service Unavailable", *headers, f"Content-Length: {len(body)}", "", ""]
    head = "\r\n".join(lines).encode()
    return head if method == "HEAD" else head + body


async def refuse(client: socket.socket) -> None:
    loop = asyncio.get_running_loop()
    with client, contextlib.suppress(OSError):  # That includes TimeoutError.
        request = b""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(WAIT_SECONDS):
                request = await loop.sock_recv(client, READ_BYTES)
        async with asyncio.timeout(WAIT_SECONDS):
            await loop.sock_sendall(client, reply_to(request))
            client.shutdown(socket.SHUT_WR)
            # Closing with a request unread resets the connection, and the reply may be lost.
            while await loop.sock_recv(client, READ_BYTES):
                await asyncio.sleep(0)  # A read that need not wait lets nothing else run.
