from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from config import backups


class Command(BaseCommand):
    help = "Loads a backup into a new database, or in place of a damaged SQLite one."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        damaged_folder = backups.restore(file)
        self.stdout.write(f"Restored from {file}")
        if damaged_folder:
            self.stdout.write(f"What was left of the damaged database is in {damaged_folder}")
