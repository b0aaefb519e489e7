"""How soon the planners answer, and what a full queue of them does to a player's moves."""

import asyncio
import html
import re
import tempfile
import time
from collections import Counter

import psutil

from games.simulator.jobs import MOST_QUEUED
from tests.server import Server

from . import Figure, percentile
from .floods import play
from .load import Caller

SECONDS = 20
AS_HTMX = ["HX-Request: true"]
PLANNERS = MOST_QUEUED + 8


async def follow(caller, path, until):
    """Asks again when the page would. Returns the seconds until the reply satisfies `until`."""
    start = time.monotonic()
    page = (await caller.send(path))[2].decode()
    while not until(page):
        path, delay = re.search(r'hx-get="([^"]+)" hx-trigger="load delay:(\d+)ms', page).groups()
        await asyncio.sleep(int(delay) / 1000)
        page = (await caller.send(html.unescape(path), headers=AS_HTMX))[2].decode()
    return time.monotonic() - start


def has_figures(page):
    return 'class="readings"' in page


def is_final(page):
    return "data-running" not in page


async def answers(site):
    caller = Caller(site)
    await follow(caller, "/learn/trip/classic/", is_final)  # This compiles the kernel.
    for name in ("trip", "spread"):
        paths = [f"/learn/{name}/{decks}-decks,h17,das,4-hands/" for decks in (2, 4, 5, 8)]
        if name == "spread":
            paths = [path.replace("h17", "s17") for path in paths]
        slowest = max([await follow(caller, path, has_figures) for path in paths])
        yield Figure(f"A {name}'s first answer under new rules, slowest of 4", slowest, "s", 2)
        await asyncio.sleep(6)
    start = time.monotonic()
    await caller.api("chart/", {"rules": {"max_hands": 4, "surrender": True}, "count": "zen"})
    yield Figure("A new chart with its indices", time.monotonic() - start, "s")
    spread = "/learn/spread/vegas-strip/"
    yield Figure(
        "A spread's final answer, indices too", await follow(caller, spread, is_final), "s"
    )
    edits = [await follow(caller, f"{spread}?ramp=1,{top}", is_final) for top in range(2, 42)]
    yield Figure("Another ramp, median", 1000 * percentile(edits, 0.5), "ms")


async def keep_planning(caller, number, until, statuses):
    path = f"/learn/spread/vegas-strip/?penetration={30 + number}"
    while time.monotonic() < until:
        statuses[(await caller.send(path, headers=AS_HTMX))[0]] += 1
        await asyncio.sleep(0.5)


async def figures(site):
    server = psutil.Process(site.process.pid)
    player = await Caller(site).become_bot()
    table = (await player.api("tables/", {"casino": "single-deck"}))["id"]
    planners = [await Caller(site).become_guest() for _ in range(PLANNERS)]
    await play(player, table, time.monotonic() + 3)
    found = [figure async for figure in answers(site)]
    before = server.memory_info().rss

    until = time.monotonic() + SECONDS
    statuses = Counter()
    planning = [
        keep_planning(each, number, until, statuses) for number, each in enumerate(planners)
    ]
    times, *_ = await asyncio.gather(play(player, table, until), *planning)
    assert set(statuses) == {200, 429}, statuses
    (worker,) = server.children()
    return [
        *found,
        Figure("With the queue full, a move's p99", 1000 * percentile(times, 0.99), "ms", 250),
        Figure(
            "Memory that the full queue added to the server",
            (server.memory_info().rss - before) / 1e6,
            "MB",
        ),
        Figure("Memory of the simulating process", worker.memory_info().rss / 1e6, "MB"),
    ]


def run():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as site:
        yield from asyncio.run(figures(site))
        assert "Traceback" not in site.log.read_text(), site.log.read_text()
