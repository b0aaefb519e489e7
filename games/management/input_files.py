"""Opens the file that a command is given, as editors and shells really save it."""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from django.core.management.base import CommandError


@contextmanager
def open_text(file: str) -> Iterator[IO[str]]:
    """`-` is standard input. A bad byte spoils only its own line."""
    try:
        with ExitStack() as stack:
            source: Any = sys.stdin.buffer
            if file != "-":
                source = stack.enter_context(Path(file).open("rb"))
            # The encoding is detected as json.loads would, because PowerShell saves UTF-16.
            encoding = json.detect_encoding(source.peek(4))
            yield io.TextIOWrapper(source, encoding, errors="replace")
    except BrokenPipeError:
        raise  # The output has failed, not the file.
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
