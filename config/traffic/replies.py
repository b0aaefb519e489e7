"""Django's WSGI handler, run a piece at a time, so that a slow reader holds no thread.

a2wsgi's own middleware makes a thread wait for the event loop four times in each request.
"""

import io
import re
from collections.abc import Iterator
from typing import Any

from a2wsgi.wsgi import build_environ

from games import pacing
from games.live.sockets import Message

PIECE_BYTES = 64 * 1024
ROUTE = re.compile("/?(?:api/|learn/)?[^/]*")


class Reply:
    """Each call of `next_piece` may come on another thread. A short reply is a single piece."""

    def __init__(self, application: Any, scope: Message, body: bytes) -> None:
        self.is_complete = False
        self.route = ROUTE.findall(scope["path"])[0]
        self._application = application
        self._environ = environ_of(scope, body)
        self._unsent: list[Message] = []
        self._response: Any = None
        self._chunks: Iterator[bytes] = iter(())

    def next_piece(self) -> list[Message]:
        if self._response is None:
            self._response = self._application(self._environ, self._start_response)
            if self._environ["REQUEST_METHOD"] != "HEAD":
                self._chunks = iter(self._response)
        body = self._read_piece()
        messages = [*self._unsent, {"type": "http.response.body", "body": body}]
        self._unsent = []
        if not self.is_complete:
            messages[-1]["more_body"] = True
        return messages

    @property
    def is_open(self) -> bool:
        return self._response is not None and not self.is_complete

    def close(self) -> None:
        self.is_complete = True
        self._response.close()

    def _read_piece(self) -> bytes:
        piece = bytearray()
        for chunk in self._chunks:
            piece += chunk
            if not getattr(self._response, "streaming", True):
                continue
            if len(piece) >= PIECE_BYTES:
                return bytes(piece)
            pacing.give_way()
        self.close()
        return bytes(piece)

    def _start_response(self, status: str, headers: list[tuple[str, str]]) -> None:
        self._unsent.append(start_message(int(status[:3]), headers))


def environ_of(scope: Message, body: bytes) -> dict[str, Any]:
    return dict(build_environ(scope, io.BytesIO(body)))  # type: ignore[arg-type]


def start_message(status: int, headers: list[tuple[str, str]]) -> Message:
    raw = [
        (name.lower().encode("latin-1"), text.strip().encode("latin-1")) for name, text in headers
    ]
    return {"type": "http.response.start", "status": status, "headers": raw}
