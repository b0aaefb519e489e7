"""Faults, against a real server under load."""

import http.client
import json
import random
import select
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest

from tests.server import Bot, Server, eventually, next_move

pytestmark = pytest.mark.soak

UNLIMITED = {"BLACKJACK_THROTTLE": "off"}


class Gambler(Bot):
    """Plays on through any outage, and remembers what was acknowledged."""

    def __init__(self, site):
        super().__init__(site)
        self.open(casino="single-deck")
        self.acknowledged, self.statuses, self.moves = {}, set(), 0

    def step(self):
        path = f"/api/tables/{self.table}/"
        status, reply = self.site.call(path, token=self.token)
        if status == 200:
            command, body = next_move(reply)
            status, reply = self.site.call(f"{path}{command}/", body, self.token)
        self.statuses.add(status)
        if status == 200:
            self.acknowledged[reply["round"]["id"]] = reply["round"]
            self.moves += 1
        return status, reply

    def play_until(self, stop):
        while not stop.is_set():
            try:
                self.step()
            except (OSError, http.client.HTTPException):
                time.sleep(0.05)

    def check_nothing_is_lost(self):
        for key, seen in self.acknowledged.items():
            stored = self.site.call(f"/api/rounds/{key}/", token=self.token)[1]
            made = [[each["action"] for each in round_["actions"]] for round_ in (seen, stored)]
            assert made[0] == made[1][: len(made[0])]
            assert seen["record"] in (None, stored["record"])
        assert self.step()[0] == 200


@contextmanager
def playing(site, count):
    gamblers, stop = [Gambler(site) for _ in range(count)], threading.Event()
    with ThreadPoolExecutor(count) as pool:
        running = [pool.submit(each.play_until, stop) for each in gamblers]
        try:
            yield gamblers
        finally:
            stop.set()
    for each in running:
        each.result()


def all_move(gamblers, times=1):
    goals = {each: each.moves + times for each in gamblers}
    eventually(lambda: all(each.moves >= goal for each, goal in goals.items()), 120)


def check_whole(site, gamblers, statuses=frozenset({200})):
    for each in gamblers:
        each.check_nothing_is_lost()
        assert each.statuses <= statuses
    audit = site.run("audit")
    assert audit.returncode == 0, audit.stdout
    assert "Traceback" not in site.log.read_text(), site.log.read_text()


def test_twenty_kills_under_load_lose_no_acknowledged_move(tmp_path, database):
    chance = random.Random(1)
    with Server(tmp_path, **UNLIMITED, **database) as site:
        with playing(site, 6) as gamblers:
            for _ in range(20):
                all_move(gamblers)
                time.sleep(chance.random() / 10)
                site.stop(signal.SIGKILL)
                site.start()
        check_whole(site, gamblers)


def test_a_lost_postgresql_gives_503s_and_play_resumes(tmp_path, cluster):
    with Server(tmp_path, DATABASE_URL=cluster.url, **UNLIMITED) as site:
        with playing(site, 6) as gamblers:
            all_move(gamblers, 5)
            cluster.stop()
            eventually(lambda: all(503 in each.statuses for each in gamblers))
            assert [site.call(path)[0] for path in ("/healthz", "/readyz", "/")] == [200, 503, 503]
            assert site.call("/api/score")[1]["error"] == "unavailable"
            cluster.start()
            all_move(gamblers, 5)
        check_whole(site, gamblers, {200, 503})


def test_fifty_players_at_once_never_meet_a_locked_database(tmp_path, database):
    with Server(tmp_path, **UNLIMITED, **database) as site:
        with playing(site, 50) as gamblers:
            all_move(gamblers, 10)
        check_whole(site, gamblers)
    assert site.log.read_text() == ""


def test_a_full_disk_gives_a_503_and_no_half_played_move(tmp_path):
    """A cap on the size of the server's files fails its writes part-way, as a full disk does."""
    with Server(tmp_path, **UNLIMITED) as site:
        gambler, process = Gambler(site), psutil.Process(site.process.pid)
        gambler.step()
        size = (tmp_path / "data/blackjack.sqlite3-wal").stat().st_size
        process.rlimit(psutil.RLIMIT_FSIZE, (size + 10_000, psutil.RLIM_INFINITY))
        eventually(lambda: gambler.step()[0] != 200)
        before, (status, reply) = gambler.look(), gambler.step()
        assert (status, reply["error"], gambler.look()) == (503, "unavailable", before)
        assert "disk is full" in reply["detail"]
        process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))
        check_whole(site, [gambler], {200, 503})


def test_play_overtakes_a_flood_of_advice(tmp_path):
    """Each question is for new rules, so each needs a whole book."""
    with Server(tmp_path, from_scratch=True) as site:
        gambler, flood = Gambler(site), []
        gambler.step()
        for decks, hands in [(decks, hands) for decks in range(1, 9) for hands in range(1, 5)]:
            rules = {"decks": decks, "max_hands": hands, "hit_soft_17": True}
            flood.append(http.client.HTTPConnection("127.0.0.1", site.port))
            body = json.dumps({"rules": rules, "hand": "8 8", "up": "6"})
            flood[-1].request("POST", "/api/advice/", body, {"Content-Type": "application/json"})
        assert [gambler.step()[0] for _ in range(10)] == [200] * 10
        answered = select.select([each.sock for each in flood], [], [], 0)[0]
        assert len(answered) < len(flood) / 2
        assert flood[0].getresponse().status == 200
    for each in flood:
        each.close()
    assert site.process.returncode == 0  # Ctrl-C did not wait for the flood.
    assert "Traceback" not in site.log.read_text(), site.log.read_text()


def test_a_backup_taken_during_play_restores_whole(tmp_path, database):
    """On the suite's PostgreSQL run, this is the move from SQLite."""
    backup = tmp_path / "a backup?.sqlite3"
    with Server(tmp_path, **UNLIMITED) as site:
        with playing(site, 4) as gamblers:
            all_move(gamblers, 10)
            before = [dict(each.acknowledged) for each in gamblers]
            assert site.run("backup", backup).returncode == 0
            all_move(gamblers)
        for wrong in ("blackjack.sqlite3", "secret_key"):
            assert "is not a backup" in site.run("backup", tmp_path / "data" / wrong).stderr
        assert "No such file" in site.run("backup", tmp_path / "nowhere/file").stderr
        assert "already has players" in site.run("restore", backup).stderr

    (tmp_path / "new").mkdir()
    new = Server(tmp_path / "new", **UNLIMITED, **database)
    assert "not a database" in new.run("restore", tmp_path / "data/secret_key").stderr
    assert new.run("restore", backup).stderr == ""
    with new:
        for each, acknowledged in zip(gamblers, before, strict=True):
            each.site, each.acknowledged = new, acknowledged
        check_whole(new, [*gamblers, Gambler(new)])
