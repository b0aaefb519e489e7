from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from config import backups, server


class Command(BaseCommand):
    help = "Loads a backup into a new database, on SQLite or PostgreSQL."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        server.prepare()
        backups.restore(file)
        self.stdout.write(f"Restored from {file}")
