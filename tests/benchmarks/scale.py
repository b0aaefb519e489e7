"""The same requests at 100,000 and 1,000,000 rounds, of which a tenth are the caller's.

Playing those rounds takes most of an hour. BENCH_DATA names a folder to keep them in.
"""

import asyncio
import os
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import psutil

from tests.server import Server

from . import Figure
from .load import Caller
from .requests import api_player, getter

SIZES, TIMES = (100_000, 1_000_000), 60
PAGES = {
    "the score": "/api/score",
    "history, first page": "/history/",
    "history, last page": "/history/?cursor=cj0x",
    "statistics, all time": "/stats/",
    "statistics, 30 days": "/stats/?period=30d",
    "winnings leaderboard": "/leaderboard/?period=all",
    "skill leaderboard": "/leaderboard/?period=all&board=skill",
    "the admin's rounds": "/admin/games/round/",
    "the admin's front page": "/admin/",
}
PREPARE = """
from games.models import Player, Seat
from games.services.seating import leave
star = Player.objects.get(username="demo")
star.is_staff = star.is_superuser = True
star.set_password("benchmark")
star.save()
for seat in Seat.objects.all():
    leave(seat.table_id, star)
"""


async def requests_to(site):
    caller = Caller(site)
    await caller.send("/account/sign-in/")
    await caller.send("/account/sign-in/", form={"username": "demo", "password": "benchmark"})
    pages = {name: getter(caller, path) for name, path in PAGES.items()}
    return caller, {"a move": await api_player(site, caller), **pages}


async def medians(requests):
    """Takes the two sizes in turns."""
    times = [[] for _ in requests]
    for _ in range(TIMES):
        for request, taken in zip(requests, times, strict=True):
            start = time.perf_counter()
            await request()
            taken.append(1000 * (time.perf_counter() - start))
    return [statistics.median(taken) for taken in times]


async def export_growth(site, caller):
    """How far the server's memory rises while it streams all of the caller's rounds."""
    process, lines = psutil.Process(site.process.pid), 0
    peak = before = process.memory_info().rss
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    head = f"Host: localhost\r\nCookie: {caller.cookie}"
    writer.write(f"GET /history/rounds.csv HTTP/1.0\r\n{head}\r\n\r\n".encode())
    while chunk := await reader.read(1 << 16):
        lines, peak = lines + chunk.count(b"\n"), max(peak, process.memory_info().rss)
        await asyncio.sleep(0.01)
    writer.close()
    return lines, (peak - before) / 1e6


async def measure(sites):
    callers, requests = zip(*[await requests_to(site) for site in sites], strict=True)
    figures = []
    for name in requests[0]:
        small, large = await medians([each[name] for each in requests])
        figures.append(Figure(f"A million rounds: {name}", large, "ms", 100))
        figures.append(Figure("… against 100,000 rounds", large / small, "×", 1.5))
    for size, site, caller in zip(SIZES, sites, callers, strict=True):
        lines, growth = await export_growth(site, caller)
        assert lines > size // 10
        figures.append(Figure(f"Memory added by exporting {size // 10:,} rounds", growth, "MB"))
    return figures


def run():
    with ExitStack() as stack:
        root = os.environ.get("BENCH_DATA") or stack.enter_context(tempfile.TemporaryDirectory())
        sites = [
            Server(Path(root).absolute() / str(size), BLACKJACK_THROTTLE="off") for size in SIZES
        ]
        for size, site in zip(SIZES, sites, strict=True):
            if not site.folder.exists():
                site.folder.mkdir(parents=True)
                site.run("demo", "--rounds", size, "--players", 100, timeout=None, check=True)
            site.run("shell", "-c", PREPARE, check=True)
            stack.enter_context(site)
        yield from asyncio.run(measure(sites))
