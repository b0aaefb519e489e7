"""The same requests on a site and on one with ten times the rounds, in two parts.

`career` is one player's 10,000 and 100,000 rounds: the review, the outcome filters and the exports.
`site` adds a crowd to those, for 100,000 and 1,000,000 rounds, of which a tenth are the caller's.

Playing the careers takes about ten minutes. BENCH_DATA names a folder to keep them in, and
BENCH_PART runs one part. BENCH_POSTGRES=1 restores the careers into throwaway PostgreSQL clusters.
"""

import asyncio
import os
import shutil
import statistics
import tempfile
import time
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from unittest.mock import patch
from urllib.parse import urlencode

import psutil

from tests.postgres import Cluster
from tests.server import Server

from . import Figure
from .crowd import add_copies
from .load import Caller
from .requests import api_player, getter

CAREERS = (10_000, 100_000)
DATABASE = "data/blackjack.sqlite3"
TIMES = 60
ROUNDS = "/admin/games/round/"
PAGES = {
    "the lobby": "/",
    "open tables, by the API": "/api/tables/",
    "the course": "/learn/",
    "the score": "/api/score",
    "history, first page": "/history/",
    "history, last page": "/history/?cursor=cj0x",
    "statistics, all time": "/stats/",
    "statistics, 30 days": "/stats/?period=30d",
    "winnings leaderboard": "/leaderboard/?period=all",
    "skill leaderboard": "/leaderboard/?period=all&board=skill",
    "the admin's rounds": ROUNDS,
    "the admin's front page": "/admin/",
}
# The demo's players never surrender, and a twentieth of their hands are blackjacks.
CAREER_PAGES = {
    "the review, all time": "/review/",
    "the review, 60 days": "/review/?since={since}&tz=Asia/Kolkata",
    "the review, 60 days at a casino": "/review/?since={since}&casino=las-vegas",
    "history, a rare outcome": "/history/?outcome=blackjack",
    "history, an absent outcome": "/history/?outcome=surrender",
    "/api/rounds/, an absent outcome at a casino": "/api/rounds/?outcome=surrender&casino=dubai",
    "an export, an absent outcome": "/history/rounds.csv?outcome=surrender",
    "the admin, a rare outcome": f"{ROUNDS}?outcome=blackjack",
    "the admin, a player's rare outcome": f"{ROUNDS}?outcome=blackjack&player=demo_001",
    "the admin, an absent outcome": f"{ROUNDS}?outcome=surrender",
}
EXPORTS = {
    "as CSV": ("/history/rounds.csv", None),
    "as records": ("/history/rounds.jsonl", None),
    "from the admin": (
        f"{ROUNDS}?player=demo_001",
        {"action": "export_csv", "index": 0, "select_across": 1, "_selected_action": "any"},
    ),
}
PREPARE = """
from django.core.management import call_command
from django.db import connection
from games.models import Player, Seat
from games.services.table.seating import leave
call_command("migrate", verbosity=0)
star = Player.objects.get(username="demo_001")
star.is_staff = star.is_superuser = True
star.set_password("benchmark")
star.save()
for seat in Seat.objects.all():
    leave(seat.table_id, star)
if connection.vendor == "postgresql":
    connection.cursor().execute("VACUUM ANALYZE")  # As autovacuum would have, over the months.
"""


async def signed_in(site):
    caller = Caller(site)
    await caller.send("/account/sign-in/")
    await caller.send("/account/sign-in/", form={"username": "demo_001", "password": "benchmark"})
    return caller


async def download(caller, path, form=None):
    """The reply's parts as they come. HTTP/1.0 has no chunks to take apart."""
    body = urlencode(form or {})
    lines = [
        f"{'POST' if form else 'GET'} {path} HTTP/1.0",
        "Host: localhost",
        f"Cookie: {caller.cookie}",
        f"X-XSRF-TOKEN: {caller.cookies['XSRF-TOKEN']}",
        "Content-Type: application/x-www-form-urlencoded",
        f"Content-Length: {len(body)}",
    ]
    reader, writer = await asyncio.open_connection("127.0.0.1", caller.port)
    writer.write("\r\n".join([*lines, "", body]).encode())
    head = await reader.readuntil(b"\r\n\r\n")
    assert head.split()[1] == b"200", head
    while part := await reader.read(1 << 16):
        yield part
    writer.close()


async def medians(requests):
    """Takes the two sizes in turns."""
    times = [[] for _ in requests]
    for _ in range(TIMES):
        for request, taken in zip(requests, times, strict=True):
            start = time.perf_counter()
            await request()
            taken.append(1000 * (time.perf_counter() - start))
    return [statistics.median(taken) for taken in times]


async def compare(sites, requests_to, larger, smaller):
    requests = [await requests_to(site) for site in sites]
    figures = []
    for name in requests[0]:
        small, large = await medians([each[name] for each in requests])
        figures.append(Figure(f"{larger}: {name}", large, "ms", 100))
        figures.append(Figure(f"… against {smaller}", large / small, "×", 1.5))
    return figures


async def site_requests(site):
    caller = await signed_in(site)
    pages = {name: getter(caller, path) for name, path in PAGES.items()}
    return {"a move": await api_player(site, caller), **pages}


async def career_requests(site):
    caller = await signed_in(site)
    since = datetime.now(UTC).date() - timedelta(60)

    async def fetch(path):
        return [part async for part in download(caller, path.format(since=since))]

    return {name: partial(fetch, path) for name, path in CAREER_PAGES.items()}


async def export_growth(site, path, form):
    """How far the server's memory rises while it streams all of the player's rounds."""
    caller = await signed_in(site)
    process = psutil.Process(site.process.pid)
    before = process.memory_info().rss
    peak = before
    lines = 0
    async for part in download(caller, path, form):
        lines += part.count(b"\n")
        peak = max(peak, process.memory_info().rss)
    assert lines >= CAREERS[-1]
    return (peak - before) / 1e6


def played(root, career):
    """The second of two demo players has the career, and the first a ninth as many rounds."""
    site = Server(root / f"career-{career}")
    if not site.folder.exists():
        site.folder.mkdir(parents=True)
        site.run("demo", "--rounds", career * 10 // 9, "--players", 2, timeout=None, check=True)
    return site


def crowded(root, career):
    """With 80 more of the first player, the site has ten times the career's rounds."""
    site = Server(root / f"site-{10 * career}")
    if not site.folder.exists():
        shutil.copytree(played(root, career).folder, site.folder)
        add_copies(site.folder / DATABASE, "demo", copies=80)
    return site


def on_postgres(site, stack):
    folder = stack.enter_context(tempfile.TemporaryDirectory())
    copy = Server(folder, DATABASE_URL=stack.enter_context(Cluster()).url)
    copy.run("restore", site.folder / DATABASE, timeout=None, check=True)
    return copy


def side_by_side(sites, *comparison):
    """Without the rate limits, which so many requests in a row would meet."""
    with ExitStack() as stack:
        for site in sites:
            with patch.dict(site.environment, BLACKJACK_THROTTLE="off"):
                stack.enter_context(site)
        return asyncio.run(compare(sites, *comparison))


def career(root):
    sites = [played(root, size) for size in CAREERS]
    with ExitStack() as stack:
        if os.environ.get("BENCH_POSTGRES"):
            sites = [on_postgres(site, stack) for site in sites]
        for site in sites:
            site.run("shell", "-c", PREPARE, timeout=None, check=True)
        yield from side_by_side(sites, career_requests, "A player's 100,000 rounds", "10,000")
        for name, (path, form) in EXPORTS.items():
            # A new server each time, with no spare memory from the export before.
            with sites[-1] as site:
                growth = asyncio.run(export_growth(site, path, form))
            yield Figure(f"Memory added by exporting 100,000 rounds {name}", growth, "MB", 30)


def whole_site(root):
    sites = [crowded(root, size) for size in CAREERS]
    for site in sites:
        site.run("shell", "-c", PREPARE, timeout=None, check=True)
    yield from side_by_side(sites, site_requests, "A million rounds", "100,000 rounds")


def run():
    parts = {"career": career, "site": whole_site}
    chosen = os.environ.get("BENCH_PART")
    with tempfile.TemporaryDirectory() as temporary:
        root = Path(os.environ.get("BENCH_DATA") or temporary).absolute()
        for part in [parts[chosen]] if chosen else parts.values():
            yield from part(root)
