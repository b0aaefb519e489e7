"""What one client's flood does to another player, on a server as it is shipped.

Each flood runs in a process of its own, for a few seconds. All share one address, and only the
exports and the moves have credentials. BENCH_DATA=folder keeps the rounds that they export.
"""

import asyncio
import contextlib
import itertools
import multiprocessing
import os
import random
import shutil
import tempfile
import time
from pathlib import Path
from urllib.parse import urlencode

import psutil
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.server import Server, next_move

from . import Figure, percentile
from .load import Caller

SECONDS = 10
LISTED_TABLES = 26
ROUNDS = 20_000  # The exporter has nine tenths of them.
PAGES = ["/", "/host/las-vegas/", "/review/", "/admin/", "/learn/calculator/", "/stats/"]
SIGN_IN = """
from django.test import Client
from games.models import Player
client = Client()
client.force_login(Player.objects.get(username="demo_001"), "games.views.sessions.ModelBackend")
print(client.cookies.output(attrs=[""], header="").strip())
"""


def some_rules():
    return {
        "decks": random.randint(2, 8),
        "hit_soft_17": random.random() < 0.5,
        "double_after_split": random.random() < 0.5,
        "surrender": random.random() < 0.5,
        "max_hands": random.randint(1, 4),
        "double_on": random.choice(["any", "9-11", "10-11"]),
        "blackjack_pays": random.choice(["3:2", "6:5"]),
    }


async def ask(scene, method, path, cookie=""):
    reader, writer = await asyncio.open_connection("127.0.0.1", scene.port)
    lines = [f"{method} {path} HTTP/1.1", "Host: 127.0.0.1", f"Cookie: {cookie}", "", ""]
    writer.write("\r\n".join(lines).encode())
    return reader, writer


async def loops(scene, count, request, token=None):
    async def loop(caller):
        caller.token = token
        while True:
            await caller.send(*request())

    await asyncio.gather(*(loop(Caller(scene)) for _ in range(count)))


async def exports(scene):
    """Some are cancelled or sent as HEAD, one is never read, and two are read again and again."""

    async def download():
        while True:
            reader, writer = await ask(scene, "GET", "/history/rounds.csv", scene.exporter)
            with contextlib.closing(writer):
                if b" 200 " in await reader.readline():
                    while await reader.read(2**16):
                        pass

    for method in ("GET", "HEAD") * 3:
        _, writer = await ask(scene, method, "/history/rounds.csv", scene.exporter)
        await asyncio.sleep(0.05)
        writer.close()
    _, unread = await ask(scene, "GET", "/history/rounds.csv", scene.exporter)
    with contextlib.closing(unread):
        await asyncio.gather(download(), download())


async def listings(scene):
    await loops(scene, 50, lambda: ["/api/tables/"])


async def table_pages(scene):
    await loops(scene, 50, lambda: [f"/tables/{scene.table}/"])


async def moves(scene):
    """A player's own, on 20 connections. All are stale, which costs a table's lock even so."""
    bot = await Caller(scene).become_bot()
    table = await bot.api("tables/", {"casino": "las-vegas"})
    stale = {"amount": 5000, "step": "stale"}
    await loops(scene, 20, lambda: [f"/api/tables/{table['id']}/bet/", stale], bot.token)


async def edges(scene):
    while True:
        for _ in range(100):
            form = {name: value for name, value in some_rules().items() if value}
            query = urlencode(form | {"penetration": 0.75, "peek": "on"})
            _, writer = await ask(scene, "GET", f"/learn/edge/?{query}")
            await asyncio.sleep(0.005)
            writer.close()
        await asyncio.sleep(1)


async def advice(scene):
    def request():
        rules = random.choice([{"max_hands": 4}, some_rules()])
        return "/api/advice/", {"hand": "2 2", "up": "2", "rules": rules}

    await loops(scene, 8, request)


async def schema(scene):
    await loops(scene, 8, lambda: ["/api/schema/"])


async def watchers(scene):
    """At the other player's own table: one reconnect loop, and 2,000 that stay if they may."""
    address = f"ws://127.0.0.1:{scene.port}/tables/{scene.table}/live/"
    options = {"origin": f"http://127.0.0.1:{scene.port}", "proxy": None}

    async def watch(stay):
        with contextlib.suppress(WebSocketException, OSError):
            async with connect(address, **options) as socket:
                async for _ in socket:
                    if not stay:
                        return

    async def reconnect():
        while True:
            await watch(stay=False)

    async with asyncio.TaskGroup() as group:
        group.create_task(reconnect())
        for _ in range(2000):
            group.create_task(watch(stay=True))
            await asyncio.sleep(SECONDS / 2000)


FLOODS = {
    "Exports": [exports],
    "The list of tables": [listings],
    "A table's page": [table_pages],
    "Edges, each abandoned": [edges],
    "Advice": [advice],
    "The schema": [schema],
    "Watchers": [watchers],
}
FLOODS["All together"] = list(itertools.chain(*FLOODS.values()))
FLOODS["Moves"] = [moves]


class Scene:
    def __init__(self, port, table, exporter):
        self.port, self.table, self.exporter = port, table, exporter


def flood(kinds, scene):
    async def run_all():
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(SECONDS + 2):
                await asyncio.gather(*(kind(scene) for kind in kinds))

    asyncio.run(run_all())


async def play(player, table, until):
    times = []
    seen = await player.api(f"tables/{table}/")
    while time.monotonic() < until:
        command, body = next_move(seen)
        start = time.monotonic()
        seen = await player.api(f"tables/{table}/{command}/", body)
        times.append(time.monotonic() - start)
        await asyncio.sleep(random.uniform(0.01, 0.05))
    return times


async def browse(visitor, until):
    """Each page's time and status."""
    seen = []
    pages = itertools.cycle(PAGES)
    while time.monotonic() < until:
        path = next(pages)
        start = time.monotonic()
        status, _, _ = await visitor.send(path)
        seen.append((time.monotonic() - start, status))
        await asyncio.sleep(0.2)
    return seen


async def measure(site, scene, player, visitors, kinds):
    process = multiprocessing.get_context("spawn").Process(target=flood, args=(kinds, scene))
    process.start()
    await asyncio.sleep(1)
    until = time.monotonic() + (SECONDS if kinds else SECONDS / 3)
    browsing = [browse(each, until) for each in visitors if kinds]
    times, *pages = await asyncio.gather(play(player, scene.table, until), *browsing)
    await asyncio.to_thread(process.join)
    await asyncio.sleep(1)
    server = psutil.Process(site.process.pid)
    before = sum(server.cpu_times()[:2])
    await asyncio.sleep(1)
    return times, pages, sum(server.cpu_times()[:2]) - before


async def figures(site, exporter):
    for _ in range(LISTED_TABLES):
        host = await Caller(site).become_bot()
        listed = await host.api("tables/", {"casino": "las-vegas", "seats": 5, "listed": True})
        await host.api(f"tables/{listed['id']}/bet/", {"amount": 5000})
    player = await Caller(site).become_bot()
    table = await player.api("tables/", {"casino": "single-deck", "seats": 2})
    scene = Scene(site.port, table["id"], exporter)
    visitors = [await Caller(site).become_guest(), Caller(site)]
    for path in PAGES:
        await visitors[0].send(path)

    found = []
    for name in FLOODS:
        # The machine's speed drifts, so each flood is set against the quiet just before it.
        idle, _, _ = await measure(site, scene, player, visitors, [])
        times, (own, anonymous), left = await measure(site, scene, player, visitors, FLOODS[name])
        assert all(status < 400 for _, status in own), own
        assert all(status < 400 or status in (429, 503) for _, status in anonymous), anonymous
        median = percentile(times, 0.5) / percentile(idle, 0.5)
        found += [
            Figure(f"{name}: a move's median", median, "× idle", 3),
            Figure(f"{name}: a move's p99", 1000 * percentile(times, 0.99), "ms", 250),
            Figure(f"{name}: the slowest page", max(own + anonymous)[0], "s", 2),
            Figure(f"{name}: CPU once its client has gone", 100 * left, "% of a core", 10),
        ]
    return found


def played_site(folder):
    kept = Path(os.environ.get("BENCH_DATA", folder)) / "floods"
    if not kept.exists():
        kept.mkdir(parents=True)
        made = Server(kept).run("demo", "--players", 2, "--rounds", ROUNDS, timeout=None)
        assert made.returncode == 0, made.stderr
    shutil.copytree(kept / "data", Path(folder) / "data")
    return Server(folder)


def run():
    with tempfile.TemporaryDirectory() as folder, played_site(folder) as site:
        exporter = site.run("shell", "--no-imports", "--command", SIGN_IN).stdout.strip()
        yield from asyncio.run(figures(site, exporter))
        assert "Traceback" not in site.log.read_text(), site.log.read_text()
