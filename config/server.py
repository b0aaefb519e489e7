"""The steps of `blackjack serve`. A step that fails gives its reason in a single line."""

import contextlib
import errno
import os
import socket
import sys
from collections.abc import Iterator

import uvicorn
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from uvicorn.supervisors import Multiprocess

from . import environment

if sys.platform == "win32":  # It has no limit on open files, and an event loop of another kind.
    from uvicorn import Config
else:
    from .connections.acceptor import Config

EVERY_ADDRESS = ("0.0.0.0", "::")
UNREAD_SECONDS = 60


def check_workers(workers: int) -> None:
    if workers < 1:
        raise CommandError("--workers must be 1 or more.")
    if workers > 1 and connection.vendor == "sqlite":
        raise CommandError(
            "SQLite takes one writer at a time, so more than one worker needs PostgreSQL: "
            "set DATABASE_URL."
        )


@contextlib.contextmanager
def listen(host: str, port: int) -> Iterator[list[socket.socket]]:
    """The sockets to serve on. The first is the one that was asked for."""
    if not 0 <= port <= 65535:
        raise CommandError("--port must be from 0 to 65535.")
    with _bind(host.strip("[]"), port) as listener:
        bound_host, bound_port = listener.getsockname()[:2]
        if bound_host == "::":
            # IPv4 gets a socket of its own. On a shared one its clients would come from addresses
            # like ::ffff:127.0.0.1, which match no trusted proxy.
            with _bind("0.0.0.0", bound_port) as ipv4_listener:
                yield [listener, ipv4_listener]
        else:
            yield [listener]


def _bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Choose another with --port.") from None
        raise CommandError(f"Cannot listen on {host}:{port}: {error.strerror}.") from None
    # Connections inherit this. Without it each reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # uvicorn closes a connection only once it is read to the end, which may be never.
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # Linux
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 1000 * UNREAD_SECONDS)
    return listener


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def run(listeners: list[socket.socket], host: str, workers: int) -> None:
    _allow_host(host, listeners[0])
    config = Config(
        "config.asgi:application",
        workers=workers,
        lifespan="on",
        ws_per_message_deflate=False,
        ws_max_size=1024,
        log_config=None,  # The LOGGING setting covers uvicorn too.
        access_log=False,
        proxy_headers=bool(settings.TRUSTED_PROXIES),
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        server_header=False,
        timeout_keep_alive=120,  # A player who stops to think keeps their connection.
        timeout_graceful_shutdown=1,
    )
    with contextlib.suppress(KeyboardInterrupt):
        if workers == 1:
            uvicorn.Server(config).run(listeners)
        else:
            Multiprocess(config, sockets=listeners).run()


def _allow_host(host: str, listener: socket.socket) -> None:
    """Unless told which names to expect, answers to whatever reaches the address it listens on."""
    if settings.PUBLIC_URL or environment.words("BLACKJACK_ALLOWED_HOSTS"):
        return
    bound_host = listener.getsockname()[0]
    if bound_host in EVERY_ADDRESS:
        name = "*"
    elif listener.family == socket.AF_INET6:
        name = f"[{bound_host}]"
    else:
        name = host
    settings.ALLOWED_HOSTS.append(name)
    os.environ["BLACKJACK_ALLOWED_HOSTS"] = name  # The workers read their settings afresh.
