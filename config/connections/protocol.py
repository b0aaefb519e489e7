"""Tracks slow and idle connections so that they can be dropped. uvicorn would wait for ever."""

import asyncio
import time
from collections import defaultdict

import h11
from django.conf import settings
from uvicorn.protocols.http.h11_impl import H11Protocol

REQUEST_SECONDS = 60
REQUEST_SECONDS_WHEN_FULL = 1
# A class of 30 has six connections for each browser.
IDLE_FOR_AN_ADDRESS_WHEN_FULL = 200
TIMED_OUT = b"HTTP/1.1 408 Request Timeout\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"

_unfinished: dict["TimedProtocol", float] = {}
"""The connections that owe a request or the rest of one, and since when. The oldest is first."""
_idle: defaultdict[str, dict["TimedProtocol", None]] = defaultdict(dict)
"""By address, the connections that are kept open between requests. The oldest is first."""


class TimedProtocol(H11Protocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        _unfinished[self] = time.monotonic()

    def data_received(self, data: bytes) -> None:
        self._forget_idle()
        _unfinished.setdefault(self, time.monotonic())
        super().data_received(data)
        is_websocket = self.transport.get_protocol() is not self
        if is_websocket or self.conn.their_state not in (h11.IDLE, h11.SEND_BODY):
            del _unfinished[self]

    def connection_lost(self, exc: Exception | None) -> None:
        _unfinished.pop(self, None)
        self._forget_idle()
        super().connection_lost(exc)

    def on_response_complete(self) -> None:
        super().on_response_complete()
        if self.conn.their_state is h11.IDLE and not self.transport.is_closing():
            _idle[self._address][self] = None

    @property
    def _address(self) -> str:
        return self.client[0] if self.client else ""

    def _forget_idle(self) -> None:
        if self._address in _idle:
            _idle[self._address].pop(self, None)
            if not _idle[self._address]:
                del _idle[self._address]


def drop_overdue() -> None:
    while _drop_oldest_unfinished(REQUEST_SECONDS, TIMED_OUT):
        pass


def make_room(reply: bytes) -> bool:
    """Drops a connection that is slow to send its request, or one of an address's idle ones."""
    return _drop_oldest_unfinished(REQUEST_SECONDS_WHEN_FULL, reply) or _drop_surplus_idle()


def _drop_surplus_idle() -> bool:
    largest_group = max(_idle.values(), key=len, default={})
    if not settings.THROTTLE or len(largest_group) <= IDLE_FOR_AN_ADDRESS_WHEN_FULL:
        return False
    oldest = next(iter(largest_group))
    del largest_group[oldest]
    oldest.transport.abort()
    return True


def _drop_oldest_unfinished(allowed_seconds: float, reply: bytes) -> bool:
    oldest = next(iter(_unfinished), None)
    if oldest is None or time.monotonic() - _unfinished[oldest] < allowed_seconds:
        return False
    del _unfinished[oldest]
    if oldest.conn.our_state in (h11.IDLE, h11.SEND_RESPONSE):  # No other reply has begun.
        oldest.transport.write(reply)
    oldest.transport.abort()
    return True
