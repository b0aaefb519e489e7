import asyncio
from contextlib import ExitStack

import requests
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.display.reactions import REACTIONS
from games.live import sockets
from tests.postgres import ON_POSTGRES
from tests.server import Bot, Server, eventually
from tests.threads import run_alone

from .test_sockets import watch


def react(client, table, reaction="nice"):
    return client.post(f"/tables/{table.pk}/react/", {"reaction": reaction})


def next_message(socket):
    """Skips the empty messages that keep a socket alive."""
    return eventually(lambda: socket.recv(timeout=30))


def test_every_socket_at_the_table_gets_it_and_no_other(tmp_path, database):
    site = Server(tmp_path, **database)
    with ExitStack() as stack:
        stack.callback(site.stop)
        site.start("--workers", "2" if ON_POSTGRES else "1")
        ada, bob = Bot(site), Bot(site)
        page = f"{site.url}/tables/{ada.open(seats=2)}/"
        bob.open(seats=2)
        friend = stack.enter_context(requests.Session())
        friend.trust_env = False
        friend.get(page)
        friend.headers["X-XSRF-TOKEN"] = friend.cookies["XSRF-TOKEN"]
        friend.post(f"{page}join/")
        watchers = [stack.enter_context(watch(site, ada.table)) for _ in range(8)]
        elsewhere = stack.enter_context(watch(site, bob.table))
        for socket in (*watchers, elsewhere):
            assert "data-version" in next_message(socket)

        assert friend.post(f"{page}react/", {"reaction": "nice"}).status_code == 204
        for socket in watchers:
            assert next_message(socket) == '{"seat": 2, "reaction": "nice"}'
        ada.join(bob.table)
        assert "data-version" in next_message(elsewhere)

        friend.post(f"{page}nickname/", {"nickname": "Sam"})
        assert "data-version" in next_message(watchers[0])


def test_it_stores_nothing(as_ada, table):
    react(as_ada, table)  # A first request renews the sign-in.
    with CaptureQueriesContext(connection) as queries:
        assert react(as_ada, table).status_code == 204
    assert {each["sql"].split()[0] for each in queries} == {"SELECT"}


def test_only_a_seated_player_may_react_and_only_with_a_preset(client, as_ada, as_bob, table):
    replies = [react(client, table), react(as_bob, table), react(as_ada, table, "<b>")]
    assert [each.status_code for each in replies] == [403, 403, 400]
    assert {each["Content-Type"] for each in replies} == {"text/plain; charset=utf-8"}
    assert replies[1].text == "Only a player with a seat at this table can react."
    assert {react(as_ada, table, key).status_code for key in REACTIONS} == {204}


def test_a_flood_is_told_when_to_try_again(as_ada, table, settings, monkeypatch):
    settings.THROTTLE = True
    monkeypatch.setattr("time.monotonic_ns", lambda: 0)
    *allowed, refused = [react(as_ada, table) for _ in range(7)]
    assert {each.status_code for each in allowed} == {204}
    assert (refused.status_code, refused["Retry-After"]) == (429, "2")
    assert refused.text == "Too many reactions. Try again in 2 s."


def test_a_slow_reader_gets_the_table_first_and_only_the_latest_reactions():
    socket = sockets.Socket(None)
    sent = []

    async def send(message):
        sent.append(message["text"])
        if sent[-1] == "reaction 92":
            socket.offer(2, "felt 2", "")
        if sent[-1] == "reaction 99":
            socket.end()

    async def scene():
        for number in range(100):
            socket.offer_reaction(f"reaction {number}")
        socket.offer(1, "felt 1", "")
        await asyncio.wait_for(socket.run(asyncio.Event().wait, send), 30)

    run_alone(scene())
    latest = [f"reaction {number}" for number in range(90, 100)]
    assert sent == ["felt 1", *latest[:3], "felt 2", *latest[3:]]
