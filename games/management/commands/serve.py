from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from config import data_folder, server


class Command(BaseCommand):
    help = "Prepares the data folder and the database, then serves the site."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets other devices in, and :: adds IPv6"
        )
        parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")
        parser.add_argument("--workers", type=int, default=1, help="more than 1 needs PostgreSQL")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        server.check_workers(workers)
        with server.listen(host, port) as listeners, data_folder.serving():
            self.stdout.write(f"Blackjack is at {server.address(listeners[0])} (Ctrl-C stops it)")
            self.stdout.flush()
            server.run(listeners, host, workers)
