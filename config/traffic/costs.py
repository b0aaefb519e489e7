"""What each route costs, and how much of it one caller may have at once."""

import re
from dataclasses import dataclass

from django.db import connection


@dataclass(frozen=True)
class Cost:
    """Routes of one cost share their threads, so no route waits behind a slower kind."""

    label: str
    """What a refusal calls these requests."""
    threads: int
    max_per_caller: int
    """Requests of one caller at once. A class of 30 behind one address stays under it."""
    max_total: int
    max_wait_seconds: float = 1
    """A caller whose oldest request has queued for this many seconds is refused another."""


# SQLite takes one writer at a time, and more threads would only fight over the interpreter.
MOVE_THREADS = 1 if connection.vendor == "sqlite" else 4

MOVES = Cost("moves", MOVE_THREADS, max_per_caller=64, max_total=2000, max_wait_seconds=5)
FILES = Cost(
    "requests for files", threads=1, max_per_caller=1000, max_total=4000, max_wait_seconds=10
)
PAGES = Cost("requests", threads=2, max_per_caller=128, max_total=2000)
REPORTS = Cost("long lists", threads=2, max_per_caller=32, max_total=500)
ADVICE = Cost("requests for advice", threads=1, max_per_caller=40, max_total=500)
PLANS = Cost("plans", threads=1, max_per_caller=64, max_total=500, max_wait_seconds=3)
PASSWORDS = Cost("account forms", threads=1, max_per_caller=64, max_total=200, max_wait_seconds=30)
EXPORTS = Cost("downloads", threads=1, max_per_caller=2, max_total=16, max_wait_seconds=30)
SOCKETS = Cost("open tables", threads=0, max_per_caller=64, max_total=50_000)
# These are for work that a request causes, and have no route of their own.
BOOKS = Cost("new rule sets", threads=1, max_per_caller=32, max_total=128, max_wait_seconds=30)
BOOKS_BY_API = Cost("new rule sets", threads=0, max_per_caller=3, max_total=64)
INDICES = Cost("new indices", threads=1, max_per_caller=6, max_total=16, max_wait_seconds=30)
LOOK_UPS = Cost("new sign-ins", threads=1, max_per_caller=128, max_total=1000)

ANY_METHOD = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
READ_METHODS = ("GET", "HEAD")
ROUTES = [
    (ANY_METHOD, re.compile("/static/|/cards/|/healthz|/manifest|/service-worker"), FILES),
    (("POST",), re.compile("/tables/[^/]+/(react|nickname)/|/account/nickname/"), PAGES),
    (("POST",), re.compile("/tables/|/api/tables"), MOVES),
    (ANY_METHOD, re.compile(r"/(history|matches/[^/]+)/rounds\."), EXPORTS),
    (ANY_METHOD, re.compile("/api/(advice|chart)|/learn/(calculator|edge)/"), ADVICE),
    (READ_METHODS, re.compile("/learn/(trip|spread)/"), PLANS),
    (READ_METHODS, re.compile("/my-game/|/host/"), ADVICE),
    (("POST",), re.compile("/account/|/admin/login/|/admin/password_change/"), PASSWORDS),
    (READ_METHODS, re.compile("/admin/login/"), PAGES),
    (("POST",), re.compile("(/api)?/matches/[^/]+/finish"), REPORTS),
    (READ_METHODS, re.compile("/matches/[^/]+/board/|/learn/practice/shoes/"), REPORTS),
    (ANY_METHOD, re.compile("/api/(tables|rounds|schema)/?$|/review/|/admin/"), REPORTS),
]


def cost_of(method: str, path: str) -> Cost:
    for methods, pattern, cost in ROUTES:
        if method in methods and pattern.match(path):
            return cost
    return PAGES


def changes_nothing(method: str, path: str) -> bool:
    """Such a request may be dropped when its client goes, or be started again."""
    return method in READ_METHODS or cost_of(method, path) is ADVICE
