"""A full duplicate match played with its board open, and the standings of a crowded daily.

BENCH_SHARE=0.01 runs it with that share of the entrants, to try it out.
"""

import asyncio
import os
import re
import statistics
import tempfile
import time

from tests.server import Server, next_move

from . import Figure, percentile
from .load import Caller

SHARE = float(os.environ.get("BENCH_SHARE", 1))
ENTRANTS = round(500 * SHARE)
DAILY_ENTRANTS = round(10_000 * SHARE)
ROUNDS = 20
MOVES_A_SECOND = 50
# The standings read only the entrants' rows, so the daily's crowd is written without its play.
FILL_THE_DAILY = f"""
import random
from games.models import Entrant, Player
from games.services.matches.daily import todays_daily
match_id = todays_daily()
chance = random.Random(1)
crowd = [Player(username=f"crowd{{number}}") for number in range({DAILY_ENTRANTS})]
Entrant.objects.bulk_create(
    Entrant(
        match_id=match_id,
        number=number,
        player=player,
        rounds=min(20, chance.randint(1, 60)),
        parts_given_up=chance.randrange(10**12),
    )
    for number, player in enumerate(Player.objects.bulk_create(crowd), start=1)
)
"""


async def timed(request):
    """The reply, and the milliseconds that it took."""
    start = time.perf_counter()
    reply = await request
    return reply, 1000 * (time.perf_counter() - start)


async def play(site, token, table_id, first_move_at, waits):
    """Each move is timed from when it was due, so a stall cannot hide by slowing the callers."""
    due = first_move_at
    command, body = "bet", {"amount": 1500}
    while True:
        await asyncio.sleep(due - time.perf_counter())
        caller = Caller(site)  # The server hangs up on a connection that idles between moves.
        caller.token = token
        table = await caller.api(f"tables/{table_id}/{command}/", body)
        waits.append(1000 * (time.perf_counter() - due))
        caller.stream[1].close()
        if table["match"]["over"]:
            return
        command, body = next_move(table)
        due += ENTRANTS / MOVES_A_SECOND


async def fetch_page(caller, path, headers=()):
    status, _, page = await caller.send(path, headers=headers)
    assert status in (200, 204), page
    return page.decode()


async def watch_the_board(site, path, redraws):
    """Polls as the page tells a browser to, and takes each new page's version for the next poll."""
    projector = Caller(site)
    page = await fetch_page(projector, path)
    while True:
        await asyncio.sleep(int(re.search(r'hx-trigger="every (\d+)s', page)[1]))
        version = re.search(r'"X-Match-Version": "([^"]+)"', page)[1]
        poll = ["HX-Request: true", f"X-Match-Version: {version}"]
        changed, milliseconds = await timed(fetch_page(projector, path, poll))
        if changed:
            page = changed
            redraws.append(milliseconds)


async def play_a_match(site):
    host = await Caller(site).become_bot()
    terms = {"format": "duplicate", "casino": "vegas-strip", "rounds": ROUNDS, "play": False}
    path = f"matches/{(await host.api('matches/', terms))['id']}/"
    await host.api("chart/", {"rules": (await host.api(path))["rules"]})  # Computes the book.
    host_token = host.token
    tokens = []
    for _ in range(ENTRANTS):
        tokens.append((await host.become_bot()).token)
        await host.api(f"{path}join/", {})
    host.token = host_token
    _, start_ms = await timed(host.api(f"{path}start/", {}))
    tables = []
    for token in tokens:
        host.token = token
        tables.append((await host.api(path))["you"]["table"])
    redraws = []
    board = asyncio.create_task(watch_the_board(site, f"/{path}board/", redraws))
    waits = []
    begin = time.perf_counter()
    await asyncio.gather(
        *(
            play(site, token, table, begin + place / MOVES_A_SECOND, waits)
            for place, (token, table) in enumerate(zip(tokens, tables, strict=True))
        )
    )
    assert not board.done(), board.exception()
    board.cancel()
    return start_ms, waits, redraws


async def read_the_daily(site):
    """The caller comes last, where a rank takes the most counting."""
    caller = await Caller(site).become_bot()
    assert (await caller.api("matches/daily/join/", {}))["entrants"] == DAILY_ENTRANTS + 1
    return [(await timed(caller.api("matches/daily/")))[1] for _ in range(40)]


async def read_the_dailys_page(site):
    """A guest who has played it all, so that the page also has their rounds and their mistakes."""
    guest = await Caller(site).become_guest()
    table_id = (await guest.api("matches/daily/join/", {}))["you"]["table"]
    table = await guest.api(f"tables/{table_id}/bet/", {"amount": 1500})
    while not table["match"]["over"]:
        command, body = next_move(table)
        table = await guest.api(f"tables/{table_id}/{command}/", body)
    assert "Try again" in await fetch_page(guest, "/daily/")
    return [(await timed(fetch_page(guest, "/daily/")))[1] for _ in range(40)]


def run():
    with tempfile.TemporaryDirectory() as folder, Server(folder, BLACKJACK_THROTTLE="off") as site:
        start_ms, waits, redraws = asyncio.run(play_a_match(site))
        site.run("audit", check=True)
        site.run("shell", "-c", FILL_THE_DAILY, check=True)
        reads = asyncio.run(read_the_daily(site))
        page_reads = asyncio.run(read_the_dailys_page(site))
    match = f"a match of {ENTRANTS} entrants"
    yield Figure(f"Starting {match}", start_ms, "ms")
    yield Figure(f"A move in {match}, p99", percentile(waits, 0.99), "ms", 250)
    yield Figure(f"Redrawing the board of {match}", statistics.median(redraws), "ms")
    daily = f"a daily with {DAILY_ENTRANTS:,} entrants"
    yield Figure(f"Standings of {daily}, by the API", statistics.median(reads), "ms", 100)
    yield Figure(f"The result page of {daily}", statistics.median(page_reads), "ms", 100)
