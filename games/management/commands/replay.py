import json
import os
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from games.engine.record_files import replay_file
from games.management.input_files import open_text


class Command(BaseCommand):
    help = "Plays round records, one to a line, and prints each result. Needs no database."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a file of round records, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        failed = False
        try:
            with open_text(file) as text:
                for result in replay_file(text):
                    if "error" in result:
                        failed = True
                    self.stdout.write(json.dumps(result))
        except BrokenPipeError:
            # The reader, such as `head`, has seen enough. Python's last flush must not complain.
            null_device = os.open(os.devnull, os.O_WRONLY)
            os.dup2(null_device, sys.stdout.fileno())
        if failed:
            sys.exit(1)
