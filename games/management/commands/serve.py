from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from config import server


class Command(BaseCommand):
    help = "Prepares the data folder and the database, then serves the site."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")
        parser.add_argument("--workers", type=int, default=1, help="more than 1 needs PostgreSQL")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        server.check_workers(workers)
        with server.listen(host, port) as listener:
            server.prepare()
            self.stdout.write(f"Blackjack is at {server.address(listener)} (Ctrl-C stops it)")
            self.stdout.flush()
            server.run(listener, host, workers)
