import codecs
import io
import json
import os
import sys
from argparse import ArgumentParser
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.engine.record_files import replay_file


class Command(BaseCommand):
    help = "Plays round records, one to a line, and prints each result. Needs no database."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a file of round records, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        failed = False
        try:
            with ExitStack() as stack:
                source: Any = sys.stdin.buffer
                if file != "-":
                    source = stack.enter_context(Path(file).open("rb"))
                for result in replay_file(_as_text(source)):
                    failed |= "error" in result
                    self.stdout.write(json.dumps(result))
        except BrokenPipeError:
            # The reader, such as `head`, has seen enough. Python's last flush must not complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        if failed:
            sys.exit(1)


def _as_text(source: io.BufferedReader) -> io.TextIOWrapper:
    """UTF-8, or the UTF-16 that Windows PowerShell writes. A bad byte spoils only its line."""
    wide = source.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    return io.TextIOWrapper(source, encoding="utf-16" if wide else "utf-8", errors="replace")
