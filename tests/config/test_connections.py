"""A real server that is short of open files, and two workers that share the connections."""

import http.client
import json
import socket
import time
from contextlib import ExitStack, closing

import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.server import Bot, Server, altered_program, eventually, next_move

LIMIT = 200


def limited(folder, soft, hard, more=""):
    code = f"import resource\nresource.setrlimit(resource.RLIMIT_NOFILE, ({soft}, {hard}))\n{more}"
    return Server(folder, altered_program(folder, code))


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    with limited(tmp_path_factory.mktemp("site"), 100, LIMIT) as site:
        yield site


@pytest.fixture
def held():
    with ExitStack() as stack:
        yield stack


def client(site, held):
    return held.enter_context(closing(http.client.HTTPConnection("127.0.0.1", site.port, 20)))


def ask(connection, path="/healthz", body=None, headers=()):
    connection.request("POST" if body else "GET", path, body, dict(headers))
    reply = connection.getresponse()
    reply.body = reply.read()
    return reply


def fill(site, held):
    statuses = [ask(client(site, held)).status for _ in range(LIMIT + 20)]
    assert set(statuses) == {200, 503}


def test_serve_raises_its_limit_on_open_files(small):
    assert psutil.Process(small.process.pid).rlimit(psutil.RLIMIT_NOFILE) == (LIMIT, LIMIT)


def test_a_full_server_turns_newcomers_away_plays_on_and_recovers(small, held):
    bot = Bot(small)
    bot.open()
    table = bot.look()
    player = client(small, held)
    ask(player)
    with ExitStack() as crowd:
        fill(small, crowd)
        page = ask(client(small, held), "/")
        assert (page.status, page.headers["Retry-After"]) == (503, "5")
        assert b"<h1>The site is full</h1>" in page.body
        # A body that nobody read would reset the connection, and take the reply with it.
        refusal = ask(client(small, held), "/api/score", b" " * 60_000)
        assert (refusal.status, json.loads(refusal.body)["error"]) == (503, "unavailable")
        assert json.loads(ask(client(small, held), "/api/deck/new/").body)["success"] is False
        with pytest.raises(InvalidStatus, match="503"):
            connect(f"ws://127.0.0.1:{small.port}/tables/{bot.table}/live/", proxy=None)
        headers = {"Authorization": f"Token {bot.token}", "Content-Type": "application/json"}
        for _ in range(10):
            command, body = next_move(table)
            reply = ask(player, f"/api/tables/{bot.table}/{command}/", json.dumps(body), headers)
            assert reply.status == 200
            table = json.loads(reply.body)
    eventually(lambda: small.call("/")[0] == 200)
    log = small.log.read_text()
    assert "ulimit -n" in log
    assert len(log.splitlines()) < 10


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        b"GET / HTTP/1.1\r\nHost: loc",
        b"POST /api/score HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{",
    ],
    ids=["nothing", "half a head", "half a body"],
)
def test_connections_that_never_finish_a_request_keep_nobody_out(small, held, sent):
    player = client(small, held)
    eventually(lambda: ask(player).status == 200)
    for _ in range(LIMIT):
        held.enter_context(socket.create_connection(("127.0.0.1", small.port))).sendall(sent)
    eventually(lambda: ask(client(small, held)).status == 200, 15)
    assert ask(player).status == 200
    assert "Traceback" not in small.log.read_text()


def test_a_hoard_of_idle_connections_keeps_nobody_out(tmp_path, held):
    fewer = "from config.connections import protocol\nprotocol.IDLE_FOR_AN_ADDRESS_WHEN_FULL = 20"
    with limited(tmp_path, LIMIT, LIMIT, fewer) as site:
        assert {ask(client(site, held)).status for _ in range(LIMIT + 20)} == {200}


def test_a_request_that_is_never_finished_is_dropped_but_an_idle_client_is_not(tmp_path, held):
    hurry = "from config.connections import protocol\nprotocol.REQUEST_SECONDS = 1"
    with limited(tmp_path, LIMIT, LIMIT, hurry) as site:
        bot = Bot(site)
        address = f"ws://127.0.0.1:{site.port}/tables/{bot.open()}/live/"
        watcher = held.enter_context(connect(address, origin=site.url, proxy=None))
        idle = client(site, held)
        ask(idle)
        slow = client(site, held)
        ask(slow)
        slow.sock.sendall(b"G")  # This much stops uvicorn's own timer for good.
        assert slow.sock.recv(12) == b"HTTP/1.1 408"
        assert ask(idle).status == 200
        assert watcher.ping().wait(20)


def shares(site, connections):
    """Each worker that holds any of these connections, and how many."""
    ports = {each.sock.getsockname()[1] for each in connections}
    counts = {
        worker: sum(
            bool(each.raddr) and each.raddr.port in ports for each in worker.net_connections()
        )
        for worker in psutil.Process(site.process.pid).children()
    }
    return {worker: count for worker, count in counts.items() if count}


def sixteen_at_once(site, held):
    connections = [client(site, held) for _ in range(16)]
    for each in connections:
        each.connect()
    assert [ask(each).status for each in connections] == [200] * 16
    return shares(site, connections)


def split(site):
    time.sleep(0.3)  # The workers notice that earlier connections have closed.
    with ExitStack() as held:
        return list(sixteen_at_once(site, held).values())


def test_two_workers_share_connections_evenly_and_neither_waits_for_a_lost_one(tmp_path, cluster):
    site = Server(tmp_path, DATABASE_URL=cluster.url)
    try:
        site.start("--workers", "2")
        for _ in range(3):
            assert split(site) == [8, 8]
        with ExitStack() as held:
            stuck, working = sixteen_at_once(site, held)
        stuck.suspend()
        with ExitStack() as held:
            assert sixteen_at_once(site, held)[working] == 16
        stuck.kill()
        assert site.call("/healthz")[0] == 200
        eventually(lambda: split(site) == [8, 8], 60)  # Another has taken its place.
    finally:
        site.stop()
    assert "Traceback" not in site.log.read_text()
