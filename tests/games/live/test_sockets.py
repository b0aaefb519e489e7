import asyncio
import gc
import re
import socket as tcp
import weakref
from contextlib import ExitStack
from types import SimpleNamespace

import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from games.live import pushes, sockets
from games.selectors.state import load_table
from games.services import accounts
from games.services.table import play, seating
from tests.factories import TableFactory
from tests.server import Bot, Server, altered_program, eventually
from tests.stacked import stacked_program
from tests.threads import run_alone


def watch(site, table, **options):
    address = f"{site.url.replace('http', 'ws')}/tables/{table}/live/"
    return connect(address, **{"origin": site.url, "proxy": None} | options)


def version(push):
    return int(re.search(r'data-version="(\d+)"', push)[1])


def wait_for(socket, table):
    while version(socket.recv(timeout=30)) < table["version"]:
        pass


def test_a_socket_gets_the_whole_table_then_each_change(tmp_path, database):
    with Server(tmp_path, **database) as site:
        ada, bob = Bot(site), Bot(site)
        with watch(site, ada.open(seats=2)) as socket:
            first = socket.recv(timeout=30)
            assert ("Guest 1" in first, "Take a seat" in first) == (True, True)
            assert bob.join(ada.table)["version"] == version(push := socket.recv(timeout=30))
            assert "Guest 2" in push

        for origin in ("http://elsewhere.example", "null", "http://[", None):
            with pytest.raises(InvalidStatus, match="403"), watch(site, ada.table, origin=origin):
                pass
        with pytest.raises(InvalidStatus, match="403"), watch(site, "0" * 12):
            pass
    assert "Traceback" not in site.log.read_text()


def test_the_clock_runs_across_a_restart_with_nobody_at_the_table(tmp_path, database, server_clock):
    def is_paid_after_another_turn():
        server_clock.put_forward(30)
        return site.call("/api/me/", token=ada.token)[1]["balance"] == 505000

    program = stacked_program(tmp_path, "TS TH AD KS KH 8C", server_clock.code)
    with Server(tmp_path, program, **database) as site:
        ada, bob = Bot(site), Bot(site)
        bob.join(ada.open(seats=2))
        ada.send("bet", amount=5000)
        assert bob.send("bet", amount=5000)["deadline"]
        site.stop(9)
        site.start()
        eventually(is_paid_after_another_turn)
        eventually(lambda: all(action["grade"] for action in ada.look()["round"]["actions"]))
        assert [action["by"] for action in ada.look()["round"]["actions"]] == ["clock"] * 4


def test_workers_share_a_table_and_listen_again_after_a_database_restart(tmp_path, cluster):
    site = Server(tmp_path, DATABASE_URL=cluster.url)
    try:
        site.start("--workers", "2")
        ada, bob = Bot(site), Bot(site)
        ada.open(seats=2)
        with ExitStack() as stack:
            watchers = [stack.enter_context(watch(site, ada.table)) for _ in range(12)]
            table = bob.join(ada.table)
            for socket in watchers:
                wait_for(socket, table)
            cluster.stop()
            cluster.start()
            table = ada.send("bet", amount=5000)
            for socket in watchers:
                wait_for(socket, table)
    finally:
        site.stop()


def test_a_reader_that_stops_is_dropped_and_nothing_queues_for_it(monkeypatch):
    monkeypatch.setattr(sockets, "BEAT_SECONDS", 0.05)
    sent = []

    async def stuck(message):
        sent.append(message["text"])
        await asyncio.Event().wait()

    async def scene():
        socket = sockets.Socket(None)
        for number in (*range(100), 7):
            socket.offer(number, f"felt {number}", "")
        await asyncio.wait_for(socket.run(asyncio.Event().wait, stuck), 30)

    run_alone(scene())
    assert sent == ["felt 99"]


def test_a_quiet_socket_gets_empty_messages_until_its_life_ends(monkeypatch):
    monkeypatch.setattr(sockets, "BEAT_SECONDS", 0.005)
    sent = []

    async def send(message):
        sent.append(message["text"])

    async def scene():
        socket = sockets.Socket(None)
        socket.offer(1, "felt", " controls")
        await asyncio.wait_for(socket.run(asyncio.Event().wait, send), 30)

    run_alone(scene())
    assert (sent[0], set(sent[1:])) == ("felt controls", {""})


def test_sockets_beat_in_a_few_groups_and_never_late(monkeypatch):
    wakings = set()
    for millisecond in range(1, 3000, 5):
        now = 1000 + millisecond / 1000
        monkeypatch.setattr(sockets, "time", SimpleNamespace(monotonic=lambda now=now: now))
        seconds = sockets._seconds_to_next_beat()
        assert 2.9 < seconds <= 3
        wakings.add(round(now + seconds, 6))
    assert len(wakings) == 30


@pytest.mark.skipif(not hasattr(tcp, "TCP_USER_TIMEOUT"), reason="Only Linux can hang up so.")
def test_a_real_connection_that_is_not_read_is_closed_and_the_others_go_on(tmp_path):
    program = altered_program(tmp_path, "from config import server\nserver.UNREAD_SECONDS = 2")
    with Server(tmp_path, program) as site, tcp.socket() as deaf:
        ada, bob = Bot(site), Bot(site)
        ada.open(seats=2)
        deaf.setsockopt(tcp.SOL_SOCKET, tcp.SO_RCVBUF, 1024)
        deaf.connect(("127.0.0.1", site.port))
        deaf.sendall(
            f"GET /tables/{ada.table}/live/ HTTP/1.1\r\nHost: 127.0.0.1:{site.port}\r\n"
            f"Origin: {site.url}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        assert deaf.recv(12) == b"HTTP/1.1 101"

        def is_connected():
            held = psutil.Process(site.process.pid).net_connections()
            return deaf.getsockname() in [each.raddr for each in held]

        assert is_connected()
        with watch(site, ada.table) as reader:
            for _ in range(40):
                bob.join(ada.table)
                wait_for(reader, bob.send("leave"))
            eventually(lambda: not is_connected())
            wait_for(reader, bob.join(ada.table))
    assert "Traceback" not in site.log.read_text()


def test_a_push_shows_each_viewer_only_their_own_balance(ada, bob):
    table = TableFactory(player=ada, seats=3).pk
    seating.join(table, bob)
    play.bet(table, ada, 12300)
    _, felt, controls, _ = pushes.read(table, [ada, bob, None])
    shown = [set(re.findall(r"\$4,877|\$5,000", each)) for each in (felt, *controls)]
    assert shown == [set(), {"$4,877"}, {"$5,000"}, set()]

    accounts.change_password(type(ada).objects.get(pk=ada.pk), "another good one")
    assert pushes.read(table, [ada]).controls == [None]


def test_a_push_leaves_no_cycle_to_keep_the_table_in_memory(ada, bob):
    table = TableFactory(player=ada, seats=3).pk
    seating.join(table, bob)
    state = load_table(table)
    row = weakref.ref(state.table)
    gc.disable()
    try:
        pushes.render(state, [ada, bob, None])
        del state
        assert row() is None
    finally:
        gc.enable()
