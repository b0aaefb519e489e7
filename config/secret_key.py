"""The key that signs sign-ins. A new one signs everyone out, so a damaged one is never replaced."""

import os
import secrets
import sys
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from . import environment

FILE = "secret_key"


def is_stored(folder: Path) -> bool:
    """Unlike `Path.exists`, this does not raise for a closed folder, which `verify` never needs."""
    return os.access(folder / FILE, os.F_OK)


def load(folder: Path) -> str:
    given = os.environ.get("BLACKJACK_SECRET_KEY")
    if given:
        return given
    file = folder / FILE
    if not is_stored(folder):
        _generate(file)
        if environment.was_used(folder):
            print(
                f"{file} was missing, so a new key was made and everyone is signed out. "
                "Guests get their chips back only if you put the old key back and restart.",
                file=sys.stderr,
            )
    return _read(file)


def _read(file: Path) -> str:
    try:
        key = file.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot read the key {file}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise _damaged(file, "is not text") from None
    if not key:
        raise _damaged(file, "is empty")
    if "\0" in key:  # A power cut can leave a file full of zeros.
        raise _damaged(file, "is not text")
    return key


def _damaged(file: Path, fault: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"The key {file} {fault}. Put a copy of it back. Or delete it to have a new one made, "
        "which signs everyone out, and guests lose their chips."
    )


def _generate(file: Path) -> None:
    try:
        # The database beside the key holds live seeds, so the folder is private too.
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=file.parent, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
        # A crash leaves no half-written key, and a process that lost the race keeps the winner's.
        if not file.exists():
            Path(draft.name).replace(file)
        Path(draft.name).unlink(missing_ok=True)
    except OSError as error:
        raise environment.unusable(file.parent, error) from None
