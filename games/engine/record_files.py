"""Plays a file of round records, one to a line, as editors and shells really save them."""

import json
from collections.abc import Iterator
from typing import IO, Any

from .errors import Invalid, Refusal
from .nesting import is_deeper_than
from .records import replay, to_result

MAX_LINE_BYTES = 64 * 1024
MAX_DEPTH = 200


def replay_file(file: IO[str]) -> Iterator[dict[str, Any]]:
    """A result or an error for each line that is not blank."""
    for number, line in enumerate(_lines(file), start=1):
        if line is not None and not line.strip():
            continue
        try:
            yield to_result(replay(_decode(line)))
        except Refusal as refusal:
            yield {"error": refusal.code, "detail": f"Line {number}: {refusal}"}


def _lines(file: IO[str]) -> Iterator[str | None]:
    """None stands for a line over the limit, which is never held in memory whole."""
    read_size = MAX_LINE_BYTES + 2
    while line := file.readline(read_size):
        content = line.removesuffix("\n").encode()
        cut_short = len(line) == read_size and not line.endswith("\n")
        while line and not line.endswith("\n"):
            line = file.readline(read_size)
        if cut_short or len(content) > MAX_LINE_BYTES:
            yield None
        else:
            # Notepad starts a file with a byte order mark, and files may have been joined.
            yield content.decode("utf-8-sig")


def _decode(line: str | None) -> object:
    if line is None:
        raise Invalid("The line is over 64 KB.")
    if line.strip() in ("[", "{"):
        raise Invalid("This is not JSON by itself. Write each record whole, on a line of its own.")
    return decode_json(line)


def decode_json(text: str, **options: Any) -> object:
    if is_deeper_than(MAX_DEPTH, text):
        raise Invalid("The JSON is nested too deeply.")
    try:
        return json.loads(text, **options)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text else ""
        problem = error.msg.removesuffix(" at")
        raise Invalid(f"This is not JSON: {problem} at {line}column {error.colno}.") from None
    except ValueError:
        raise Invalid("A number is too long.") from None
