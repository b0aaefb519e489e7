"""Migrates 100,000 rounds that the first release played, on both databases.

Playing them takes some minutes. BENCH_DATA names a folder to keep them in.
"""

import os
import shutil
import tempfile
import time
from pathlib import Path

from tests.postgres import Cluster
from tests.releases.freeze import install
from tests.releases.frozen import RELEASES
from tests.server import Server

from . import Figure

ROUNDS = 100_000
COUNT_BETS = """
from django.db.models import F
from games.models import Bet
print(Bet.objects.filter(wallet__player=F("player")).count())
"""


def seconds_for(site, *arguments):
    start = time.monotonic()
    site.run(*arguments, timeout=None, check=True)
    return time.monotonic() - start


def measure(site, database):
    seconds = seconds_for(site, "migrate") - seconds_for(site, "migrate")  # Less the start-up.
    counted = site.run("shell", "-v0", "-c", COUNT_BETS)
    assert counted.stdout.strip() == str(ROUNDS), counted
    return Figure(f"Upgrading {ROUNDS:,} rounds on {database}", seconds, "s")


def run():
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        old_program = install(RELEASES[0].name, scratch / "source").with_name("blackjack")
        played = Path(os.environ.get("BENCH_DATA") or scratch).absolute() / f"release-{ROUNDS}"
        if not played.exists():
            played.mkdir(parents=True)
            seconds_for(Server(played, old_program), "demo", "--rounds", ROUNDS, "--players", 100)
        shutil.copytree(played, scratch / "sqlite")
        yield measure(Server(scratch / "sqlite"), "SQLite")
        with Cluster() as cluster:
            folder = scratch / "postgresql"
            folder.mkdir()
            backup = played / "data/blackjack.sqlite3"
            seconds_for(Server(folder, old_program, DATABASE_URL=cluster.url), "restore", backup)
            yield measure(Server(folder, DATABASE_URL=cluster.url), "PostgreSQL")
