"""The steps of `blackjack serve`. Whatever stops one is told in a single line."""

import contextlib
import errno
import os
import socket
import tempfile

import uvicorn
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from uvicorn.supervisors import Multiprocess

from . import environment, static_files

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


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError("--port must be from 0 to 65535.")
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


def prepare() -> None:
    folder = environment.data_dir()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        static_files.collect_if_changed()
    except OSError as error:
        raise environment.unusable(folder, error) from None
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0)
    connection.close()


def run(listener: socket.socket, host: str, workers: int) -> None:
    _allow_host(host)
    config = uvicorn.Config(
        "config.asgi:application",
        workers=workers,
        lifespan="on",
        ws_per_message_deflate=False,
        ws_max_size=1024,
        log_level="warning",
        proxy_headers=bool(settings.TRUSTED_PROXIES),
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        server_header=False,
        timeout_keep_alive=120,  # Longer than a player thinks, so a move needs no new connection.
        timeout_graceful_shutdown=1,
    )
    with contextlib.suppress(KeyboardInterrupt):
        if workers == 1:
            uvicorn.Server(config).run([listener])
        else:
            Multiprocess(config, sockets=[listener]).run()


def _allow_host(host: str) -> None:
    """Unless told which names to expect, answers to whatever reaches the address it listens on."""
    if not (settings.PUBLIC_URL or environment.words("BLACKJACK_ALLOWED_HOSTS")):
        name = "*" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS.append(name)
        os.environ["BLACKJACK_ALLOWED_HOSTS"] = name  # for the workers
