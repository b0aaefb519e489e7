"""Reads the settings that a host can change, and refuses the ones it cannot understand."""

import contextlib
import os
from importlib.util import find_spec
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

SWITCH_WORDS = {"on": True, "true": True, "1": True, "off": False, "false": False, "0": False}
DATABASE_FILE = "blackjack.sqlite3"
STATIC_FOLDER = "static"
STATIC_STAMP = ".fingerprint"

# With Django's defaults, most concurrent writers fail with "database is locked".
SQLITE_OPTIONS = {
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    "transaction_mode": "IMMEDIATE",
    "timeout": 20,
}
# A database that has gone silent should give a 503 in seconds, not hold a thread for minutes.
POSTGRES_OPTIONS: dict[str, Any] = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "tcp_user_timeout": 15_000,
    "prepare_threshold": 5,  # The driver's default. It applies only to a move's statements.
}


def switch(name: str, *, default: bool) -> bool:
    value = os.environ.get(name, "").strip().lower()
    if value and value not in SWITCH_WORDS:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return SWITCH_WORDS.get(value, default)


def seconds(name: str, *, default: float) -> float:
    text = os.environ.get(name, "").strip() or str(default)
    with contextlib.suppress(ValueError):
        if 0 < float(text) <= 86400:
            return float(text)
    raise ImproperlyConfigured(f"{name} must be from above 0 to 86400 seconds, not {text!r}.")


def words(name: str) -> list[str]:
    return os.environ.get(name, "").replace(",", " ").split()


def public_url() -> SplitResult | None:
    text = os.environ.get("BLACKJACK_URL", "").strip().lower().rstrip("/")
    if not text:
        return None
    with contextlib.suppress(ValueError):
        url = urlsplit(text)
        is_only_an_origin = text == f"{url.scheme}://{url.netloc}" and url.port != 0
        if is_only_an_origin and url.scheme in ("http", "https") and url.hostname:
            return url
    raise ImproperlyConfigured(
        f"BLACKJACK_URL must read like https://cards.example, with no path, not {text!r}."
    )


def trusted_proxies() -> list[str]:
    proxies = words("BLACKJACK_TRUSTED_PROXIES")
    try:
        return [each if each == "*" else str(ip_network(each, strict=False)) for each in proxies]
    except ValueError as error:
        raise ImproperlyConfigured(f"BLACKJACK_TRUSTED_PROXIES: {error}.") from None


def data_dir() -> Path:
    chosen = os.environ.get("BLACKJACK_DATA_DIR")
    if not chosen:
        chosen = platformdirs.user_data_dir("blackjack", appauthor=False)
    return Path(chosen).expanduser().absolute()


def unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot write to the data folder {folder}: {error.strerror}. "
        "Set BLACKJACK_DATA_DIR to a folder you can write to."
    )


def was_used(folder: Path) -> bool:
    """Whether a site has been set up here. Every release leaves this file when it does so."""
    return (folder / STATIC_FOLDER / STATIC_STAMP).exists()


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    given = _parse_url(url) if url else {}
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / DATABASE_FILE} | given
    if config["ENGINE"] == "django.db.backends.sqlite3":
        config["ENGINE"] = "config.sqlite"
        config["OPTIONS"] = SQLITE_OPTIONS
    else:
        config["ENGINE"] = "config.postgres"
        config["OPTIONS"] = POSTGRES_OPTIONS | given.get("OPTIONS", {})
    # Requests run on a few long-lived threads, so each keeps a connection and no pool is needed.
    return config | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def _parse_url(url: str) -> dict[str, Any]:
    if not url.startswith(("postgres://", "postgresql://", "sqlite:///")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or sqlite:///.")
    if url.startswith("postgres") and not find_spec("psycopg"):
        raise ImproperlyConfigured(
            "PostgreSQL needs a driver. Run `make install` with DATABASE_URL set, "
            "or install the `postgres` extra."
        )
    try:
        return dict(environ.Env.db_url_config(url))
    except ValueError:
        raise ImproperlyConfigured(
            "DATABASE_URL must read postgres://USER:PASSWORD@HOST:PORT/NAME, "
            "with any special characters in the password percent-encoded."
        ) from None
