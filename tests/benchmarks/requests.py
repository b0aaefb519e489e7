"""The server's CPU for each kind of request against /healthz, measured in turns."""

import asyncio
import tempfile
from collections import Counter

import psutil

from tests.server import Server, next_move

from . import Figure
from .load import Caller, website_move

TURNS, REQUESTS = 10, 300
HTMX = ["HX-Request: true"]


async def api_player(site, caller=None):
    caller = caller or await Caller(site).become_bot()
    table = await caller.api("tables/", {"casino": "las-vegas"})

    async def move():
        nonlocal table
        command, body = next_move(table)
        table = await caller.api(f"tables/{table['id']}/{command}/", body)

    return move


async def website_player(site):
    caller = await Caller(site).become_guest()
    path = f"/tables/{(await caller.api('tables/', {'casino': 'las-vegas'}))['id']}/"
    page = (await caller.send(path))[2]

    async def move():
        nonlocal page
        command, form = website_move(page.decode())
        status, _, page = await caller.send(f"{path}{command}/", form=form, headers=HTMX)
        assert (status, b'role="alert" hidden' in page) == (200, True)

    return move


def getter(caller, path):
    async def get():
        assert (await caller.send(path))[0] == 200

    return get


async def measure(site):
    browser, process = await Caller(site).become_guest(), psutil.Process(site.process.pid)
    kinds = {
        "/healthz": getter(Caller(site), "/healthz"),
        "an API move": await api_player(site),
        "a move on the website": await website_player(site),
        "GET /api/score, by token": getter(await Caller(site).become_bot(), "/api/score"),
        "GET /api/score, by cookie": getter(browser, "/api/score"),
    }
    seconds = Counter()
    for turn in range(TURNS + 1):
        for name, request in kinds.items():
            before = sum(process.cpu_times()[:2])
            for _ in range(REQUESTS):
                await request()
            seconds[name] += sum(process.cpu_times()[:2]) - before if turn else 0
    return seconds


def run():
    with tempfile.TemporaryDirectory() as folder, Server(folder, BLACKJACK_THROTTLE="off") as site:
        seconds = asyncio.run(measure(site))
    base = seconds.pop("/healthz")
    yield Figure("Server CPU for /healthz", 1000 * base / TURNS / REQUESTS, "ms")
    for (name, used), bar in zip(seconds.items(), (8.5, 8.5, 4, 4), strict=True):
        yield Figure(f"Server CPU for {name}", used / base, "× /healthz", bar)
