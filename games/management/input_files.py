"""Opens the file that a command is given, as editors and shells really save it."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from django.core.management.base import CommandError


@contextmanager
def open_text(file: str) -> Iterator[IO[str]]:
    """`-` is standard input."""
    try:
        with ExitStack() as stack:
            source: Any = (
                sys.stdin.buffer if file == "-" else stack.enter_context(Path(file).open("rb"))
            )
            yield _as_text(source)
    except BrokenPipeError:
        raise  # The output has failed, not the file.
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None


def _as_text(source: io.BufferedReader) -> io.TextIOWrapper:
    """UTF-8, or the UTF-16 that Windows PowerShell writes. A bad byte spoils only its line."""
    wide = source.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    return io.TextIOWrapper(source, encoding="utf-16" if wide else "utf-8", errors="replace")
