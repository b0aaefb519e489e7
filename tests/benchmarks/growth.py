"""What a move costs the server and PostgreSQL, and from that what more hosts would carry.

A worker on SQLite and one on PostgreSQL take moves in turns, and then two workers share them. The
figures are CPU time, so they can be had on a machine too small to run what they predict.
"""

import asyncio
import tempfile
from collections import Counter
from contextlib import ExitStack, suppress

import psutil
from websockets.asyncio.client import connect

from tests.postgres import Cluster
from tests.server import Server

from . import Figure
from .load import Caller, website_move
from .requests import api_player
from .sockets import AS_THE_PAGE_SENDS

PLAYERS, TURNS, MOVES_EACH = 16, 6, 10
MOVES = PLAYERS * TURNS * MOVES_EACH
HOST_CORES, DATABASE_CORES, BUSY = 4, 8, 0.7
API, WEBSITE = "an API move", "a website move with its push"


async def live_player(site):
    caller = await Caller(site).become_guest()
    table = await caller.api("tables/", {"casino": "las-vegas"})
    path = f"/tables/{table['id']}/"
    socket = await connect(
        f"ws://127.0.0.1:{site.port}{path}live/",
        additional_headers={"Cookie": caller.cookie},
        origin=site.url,
        proxy=None,
        ping_interval=None,
        max_queue=None,  # A full queue of heartbeats would leave the server's pings unanswered.
    )

    async def next_push():
        async for push in socket:
            if push:
                return push
        raise AssertionError("The socket closed.")

    page = await next_push()

    async def move():
        nonlocal page
        command, form = website_move(page)
        status, _, _ = await caller.send(f"{path}{command}/", form=form, headers=AS_THE_PAGE_SENDS)
        assert status == 204
        page = await next_push()

    return move


def cpu(process):
    return sum(process.cpu_times()[:2])


def family_cpu(parent):
    """A child that has ended is counted in its parent's times."""
    seconds = sum(parent.cpu_times()[:4])
    for child in parent.children():
        with suppress(psutil.NoSuchProcess):
            seconds += cpu(child)
    return seconds


def meters(site, cluster):
    server = psutil.Process(site.process.pid)
    postgres = psutil.Process(cluster.pid)
    found = {"server": lambda: family_cpu(server), "database": lambda: family_cpu(postgres)}
    workers = [each for each in server.children() if "spawn_main" in " ".join(each.cmdline())]
    for number, worker in enumerate(workers):
        found[number] = lambda worker=worker: cpu(worker)
    return found


async def play(move):
    for _ in range(MOVES_EACH):
        await move()


async def measure(sites, cluster, new_player):
    """Milliseconds for a move, by site and meter. The first turn only warms up."""
    players = {}
    for name, site in sites.items():
        players[name] = [await new_player(site) for _ in range(PLAYERS)]
    used = {name: Counter() for name in sites}
    for turn in range(TURNS + 1):
        for name, site in sites.items():
            readers = meters(site, cluster)
            before = {meter: read() for meter, read in readers.items()}
            await asyncio.gather(*map(play, players[name]))
            for meter, read in readers.items():
                used[name][meter] += 1000 * (read() - before[meter]) / MOVES if turn else 0
    return used


def started(stack, *options, **environment):
    folder = stack.enter_context(tempfile.TemporaryDirectory())
    site = Server(folder, BLACKJACK_THROTTLE="off", **environment)
    stack.callback(site.stop)
    return site.start(*options)


def run():
    with ExitStack() as stack:
        cluster = stack.enter_context(Cluster(durable=True))
        sqlite = started(stack)
        one = started(stack, DATABASE_URL=cluster.url)
        for kind, new_player in ((API, api_player), (WEBSITE, live_player)):
            sites = {"SQLite": sqlite, "PostgreSQL": one}
            used = asyncio.run(measure(sites, cluster, new_player))
            yield from costs(kind, used["SQLite"], used["PostgreSQL"])
            yield from capacity(kind, used["PostgreSQL"])
        one.stop()
        two = started(stack, "--workers", "2", DATABASE_URL=cluster.url)
        used = asyncio.run(measure({"two": two}, cluster, api_player))["two"]
    less, more = sorted([used[0], used[1]])
    yield Figure(f"Two workers: server CPU for {API}", used["server"], "ms")
    yield Figure("Two workers: one's CPU over the other's", 100 * (more / less - 1), "%", 20)


def costs(kind, sqlite, postgres):
    yield Figure(f"Server CPU for {kind}, on SQLite", sqlite["server"], "ms")
    yield Figure(f"Server CPU for {kind}, on PostgreSQL", postgres["server"], "ms")
    ratio = postgres["server"] / sqlite["server"]
    yield Figure(f"Server CPU for {kind}, PostgreSQL against SQLite", ratio, "×", 1.5)
    yield Figure(f"PostgreSQL's own CPU for {kind}", postgres["database"], "ms")


def capacity(kind, used):
    """N hosts carry N times the first figure, until they reach the second."""
    host = 1000 * BUSY * HOST_CORES / used["server"]
    database = 1000 * BUSY * DATABASE_CORES / used["database"]
    worked_out = f"Worked out for {kind}, at {BUSY:.0%} CPU"
    yield Figure(f"{worked_out}: each host of {HOST_CORES} cores", host, "moves/s")
    yield Figure(f"{worked_out}: a database of {DATABASE_CORES} cores", database, "moves/s")
    yield Figure(f"{worked_out}: hosts that fill that database", database / host, "")
