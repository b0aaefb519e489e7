"""The `blackjack` command and `manage.py`: Django's command line, with plain errors."""

import os
import secrets
import sqlite3
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError, connection

from .damage import Damaged, is_damage

# These commands sign nothing and store nothing, so they must work without a data folder.
OFFLINE_COMMANDS = {"replay", "verify", "help", "--help", "-h", "version", "--version"}


def main() -> None:
    """`blackjack` alone, or with only options, means `blackjack serve`."""
    first_argument = sys.argv[1] if len(sys.argv) > 1 else "--"
    if first_argument.startswith("--") and first_argument not in OFFLINE_COMMANDS:
        sys.argv.insert(1, "serve")
    manage()


def manage() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if command == "runserver":
        os.environ.setdefault("BLACKJACK_DEBUG", "on")
    names_a_casino = any(argument.startswith("--casino") for argument in sys.argv)
    is_offline = command in OFFLINE_COMMANDS or (command == "simulate" and not names_a_casino)
    # A backup signs nothing either, and a damaged key must not stand in its way.
    if is_offline or command == "backup":
        os.environ["BLACKJACK_SECRET_KEY"] = secrets.token_urlsafe()
    if is_offline:
        os.environ.pop("DATABASE_URL", None)
    try:
        settings.INSTALLED_APPS  # noqa: B018 - Django would swallow the error and misreport it.
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except (DatabaseError, sqlite3.Error) as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(_explain(error))
    except KeyboardInterrupt:
        sys.exit(130)


def _explain(error: Exception) -> str:
    cause = " ".join(str(error).split())
    name = connection.settings_dict["NAME"]
    if isinstance(error, Damaged):
        return cause
    if is_damage(error):
        return f"The database {name} is damaged ({cause}). Restore it from a backup."
    if "no such table" in cause or ("relation" in cause and "does not exist" in cause):
        return "The database is not set up yet. Run `blackjack migrate` first."
    return f"Cannot use the database {name}: {cause}"
