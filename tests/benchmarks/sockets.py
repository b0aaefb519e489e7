"""1,000 signed-in sockets on 200 five-seat tables, with 50 website moves a second among them."""

import asyncio
import gc
import itertools
import re
import resource
import tempfile
import time
from collections import defaultdict

import psutil
from websockets.asyncio.client import connect

from tests.server import Server, altered_program

from . import Figure, percentile
from .load import Caller, website_move

TABLES, SEATS, MOVES_A_SECOND, SECONDS = 200, 5, 50, 60
AS_THE_PAGE_SENDS = ["HX-Request: true", "X-Live: 1"]
TURNS = defaultdict(asyncio.Lock)
VERSION = re.compile(r'data-version="(\d+)"')
# Notes the moment of each commit, on the clock that every process of a machine shares, and how
# long each waited for the disk.
NOTES = """
import os, threading, time, django
os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from games.services import coach
from games.services.table import notices
commits, waits = (os.open(name, os.O_WRONLY | os.O_CREAT) for name in ("commits", "waits"))
saved = threading.local()
def grade_rounds(rounds, untimed=coach.grade_rounds):  # The first step after a command's commit.
    saved.at = time.monotonic()
    untimed(rounds)
coach.grade_rounds = grade_rounds
def note(state):
    os.write(commits, f"{state.table.pk} {saved.at}\\n".encode())
notices.listeners.append(note)
def commit(database, untimed=Database.commit):
    start = time.monotonic()
    untimed(database)
    os.write(waits, f"{start} {time.monotonic() - start}\\n".encode())
Database.commit = commit
"""


class Sitter:
    def __init__(self, caller, table):
        self.caller, self.table = caller, table
        self.felt, self.controls, self.arrivals = "", "", []

    async def listen(self, site):
        address = f"{site.url.replace('http', 'ws')}/tables/{self.table}/live/"
        headers = {"Cookie": self.caller.cookie}
        options = {"origin": site.url, "proxy": None, "ping_interval": None, "open_timeout": 120}
        async with connect(address, additional_headers=headers, **options) as socket:
            async for push in socket:
                if push:
                    self.arrivals.append((int(VERSION.search(push)[1]), time.monotonic()))
                    self.felt, _, controls = push.partition('<div id="controls"')
                    self.controls = controls or self.controls


async def seat_everyone(site):
    tables = []
    for _ in range(TABLES):
        callers = [await Caller(site).become_guest() for _ in range(SEATS)]
        new = {"casino": "las-vegas", "seats": SEATS}
        table = (await callers[0].api("tables/", new))["id"]
        for caller in callers[1:]:
            await caller.api(f"tables/{table}/join/", {})
        tables.append([Sitter(caller, table) for caller in callers])
    return tables


async def move(sitters, times):
    """Timed from when it was due until its player has both the reply and the push."""
    start = time.monotonic()
    async with TURNS[sitters[0].table]:
        version = sitters[0].arrivals[-1][0]
        sitter, (command, form) = next(
            (each, found) for each in sitters if (found := website_move(each.felt + each.controls))
        )
        path = f"/tables/{sitter.table}/{command}/"
        status, _, _ = await sitter.caller.send(path, form=form, headers=AS_THE_PAGE_SENDS)
        answered = time.monotonic()
        assert status == 204
        while any(each.arrivals[-1][0] == version for each in sitters):
            await asyncio.sleep(0.01)
        times.append(max(answered, sitter.arrivals[-1][1]) - start)


def held(process):
    files = [each for each in process.open_files() if each.path.endswith(".sqlite3")]
    return process.num_threads(), len(files)


async def scene(site):
    process, tables, times = psutil.Process(site.process.pid), await seat_everyone(site), []
    sitters = list(itertools.chain(*tables))
    listening, counts = [], []
    for group in (sitters[:SEATS], sitters[SEATS:]):
        listening += [asyncio.create_task(each.listen(site)) for each in group]
        while not all(each.controls for each in group):
            await asyncio.sleep(0.1)
        counts.append(held(process))
    # The tables are spread over a round's stages, as real ones would be.
    for step in range(12):
        for table in tables[step::12]:
            for _ in range(step):
                await move(table, [])
    cpu = sum(process.cpu_times()[:2])
    gc.disable()  # The client's own pauses are not the server's.
    start, moves = time.monotonic(), []
    for number in range(MOVES_A_SECOND * SECONDS):
        await asyncio.sleep(start + number / MOVES_A_SECOND - time.monotonic())
        moves.append(asyncio.create_task(move(tables[number % TABLES], times)))
    await asyncio.gather(*moves)
    await asyncio.sleep(1)
    memory, cpu = process.memory_info().rss, sum(process.cpu_times()[:2]) - cpu
    for task in listening:
        task.cancel()
    await asyncio.wait(listening)
    return times, delays(site, sitters, start), longest_commit(site, start), memory, cpu, counts


def delays(site, sitters, since):
    commits = defaultdict(list)
    for line in (site.folder / "commits").read_text().splitlines():
        commits[line.split()[0]].append(float(line.split()[1]))
    return [
        next(at for seen, at in each.arrivals if seen >= version) - committed
        for each in sitters
        for version, committed in enumerate(commits[each.table], start=1)
        if committed > since
    ]


def longest_commit(site, since):
    waits = (map(float, line.split()) for line in (site.folder / "waits").read_text().splitlines())
    return max(seconds for start, seconds in waits if start > since)


def run():
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, most_files))  # What a server usually gets.
    with tempfile.TemporaryDirectory() as folder:
        program = altered_program(folder, NOTES)
        with Server(folder, program, BLACKJACK_THROTTLE="off", BLACKJACK_TURN_SECONDS=600) as site:
            resource.setrlimit(resource.RLIMIT_NOFILE, (4096, most_files))  # For the client alone.
            times, delivered, commit, memory, cpu, (few, many) = asyncio.run(scene(site))
    yield Figure("1,000 sockets: a move, median", 1000 * percentile(times, 0.5), "ms")
    yield Figure("1,000 sockets: a move, p99", 1000 * percentile(times, 0.99), "ms", 250)
    yield Figure(
        "1,000 sockets: commit to delivery, p99", 1000 * percentile(delivered, 0.99), "ms", 100
    )
    yield Figure("1,000 sockets: longest wait for the disk", 1000 * commit, "ms")
    yield Figure("1,000 sockets: server CPU", 100 * cpu / SECONDS, "% of a core")
    yield Figure("1,000 sockets: memory", memory / 1e6, "MB", 200)
    yield Figure("1,000 sockets: threads, over those with 5", many[0] - few[0], "", 0)
    yield Figure("1,000 sockets: database connections, over those with 5", many[1] - few[1], "", 0)
