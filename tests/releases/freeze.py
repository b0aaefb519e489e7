"""`make freeze ARGS=COMMIT` plays on that commit's own code, and keeps the result."""

import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tests.postgres import Cluster, programs
from tests.releases.frozen import FOLDER, LONG_CLOCK, pinned_program
from tests.releases.history import PASSWORDS, History
from tests.releases.visitor import finish_everything
from tests.server import ROOT, Server, clean_environment

# Long past, so that a test which forgets to pin the clock fails at once and not in a year.
THIS_WEEK = datetime(2025, 3, 12, 12, tzinfo=UTC)
LAST_WEEK = THIS_WEEK - timedelta(days=8)
BOARDS = [
    f"/api/leaderboard/?board={board}&period={period}&bots={bots}"
    for board in ("winnings", "skill")
    for period in ("week", "all")
    for bots in ("false", "true")
]
FOR_EVERYONE = ["/api/me/", "/api/score", "/api/stats/", "/api/tables/", "/api/rounds/"]
FOR_REGULAR = [
    "/api/stats/?period=today&tz=Asia/Tokyo",
    "/api/stats/?period=7d&casino=single-deck",
    "/api/stats/?period=30d&casino=classic",
    "/api/rounds/?casino=las-vegas&outcome=win",
    f"/api/rounds/?until={LAST_WEEK.date()}",
    "/history/rounds.csv",
    "/history/rounds.jsonl",
]


def freeze(commit, scratch):
    kept = scratch / "kept"
    kept.mkdir()
    python = install(commit, scratch / "source")
    site = Server(scratch, BLACKJACK_THROTTLE="off", DJANGO_SUPERUSER_PASSWORD=PASSWORDS["boss"])
    history = History(site)

    site.program = pinned_program(scratch, LAST_WEEK, python)
    site.environment["BLACKJACK_TURN_SECONDS"] = "3"
    with site:
        run(site, "createsuperuser", "--noinput", "--username=boss")
        history.last_week()

    site.program = pinned_program(scratch, THIS_WEEK, python)
    site.environment["BLACKJACK_TURN_SECONDS"] = str(LONG_CLOCK)
    with site:
        history.this_week()
        replies = ask_everything(history)
        run(site, "audit")
        run(site, "backup", scratch / "backup")
        assert ask_everything(history) == replies, "The coach was still at work. Try again."
        export(history, kept)
        facts = describe(history)
        facts["endings"] = finish_everything(history.open_tables, history.cast, history.deck)

    (kept / "site.json").write_text(json.dumps(facts, indent=1, ensure_ascii=False) + "\n", "utf-8")
    compress(json.dumps(replies, indent=1).encode(), kept / "replies.json.gz")
    compress((scratch / "backup").read_bytes(), kept / "blackjack.sqlite3.gz")
    shutil.copyfile(scratch / "data/secret_key", kept / "secret_key")
    dump_postgresql(site, scratch / "backup", kept / "postgresql.dump")
    shutil.copytree(kept, FOLDER / commit)


def install(commit, source):
    """The commit with the libraries that it locked. Returns its Python."""
    source.mkdir()
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=source, check=True)
    uv = os.environ.get("UV", "uv")
    for arguments in ("sync --locked --no-dev --extra postgres", "pip install time-machine"):
        command = [uv, "--quiet", *arguments.split()]
        subprocess.run(command, cwd=source, env=clean_environment(), check=True)
    return source / ".venv/bin/python"


def run(site, *arguments):
    result = site.run(*arguments)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def ask_everything(history):
    """Each visitor's replies, by path."""
    paths = {name: list(FOR_EVERYONE) for name in history.cast}
    paths["regular"] += FOR_REGULAR + BOARDS
    paths["steady"] += BOARDS
    paths["stranger"] += ["/api/", "/api/casinos/", "/api/leaderboard/"]
    for table_id in history.tables.values():
        paths["stranger"].append(f"/api/tables/{table_id}/")
        if round_ := history.cast["stranger"].look(table_id)["round"]:
            paths["stranger"] += [f"/api/rounds/{round_['id']}/", f"/api/shoes/{round_['shoe']}/"]
    for table in history.open_tables.values():
        for name in table["players"]:
            paths[name].append(f"/api/tables/{table['id']}/")
    paths["regular"].append(f"/api/shoes/{history.shoe}/")
    return {name: dict(ask(history.cast[name], paths[name])) for name in paths}


def ask(visitor, paths):
    for path in paths:
        while path:
            reply = visitor.reply_to(path)
            yield path, reply
            path = isinstance(reply["body"], dict) and reply["body"].get("next")


def export(history, kept):
    regular = history.cast["regular"]
    for name in ("rounds.csv", "rounds.jsonl"):
        compress(regular.fetch(f"/history/{name}").content, kept / f"{name}.gz")
    (history.site.folder / "rounds.jsonl").write_bytes(
        regular.fetch("/history/rounds.jsonl").content
    )
    compress(run(history.site, "replay", "rounds.jsonl").encode(), kept / "replayed.jsonl.gz")
    (kept / "shoe.json").write_bytes(regular.fetch(f"/api/shoes/{history.shoe}/").content)
    compress(regular.fetch("/api/schema/?format=json").content, kept / "openapi.json.gz")


def describe(history):
    return {
        "frozen_at": (THIS_WEEK + timedelta(minutes=30)).isoformat(),
        "visitors": {name: visitor.keys for name, visitor in history.cast.items()},
        "passwords": {name: PASSWORDS[name] for name in PASSWORDS if name in history.cast},
        "recovery_code": {"username": "forgetful", "code": history.recovery_codes["forgetful"]},
        "tables": history.tables,
        "open_tables": history.open_tables,
        "deck": history.deck,
    }


def compress(content, file):
    file.write_bytes(gzip.compress(content, mtime=0))


def dump_postgresql(site, backup, file):
    """The release itself moves the site, so the tables are those that its migrations make."""
    with Cluster() as cluster:
        site.environment["DATABASE_URL"] = cluster.url
        run(site, "restore", backup)
        run(site, "audit")
        command = [programs() / "pg_dump", "--format=custom", "--file", file, cluster.url]
        subprocess.run(command, check=True)


if __name__ == "__main__":
    if len(sys.argv) != 2 or (FOLDER / sys.argv[1]).exists():
        sys.exit("Name one commit that is not frozen yet.")
    with tempfile.TemporaryDirectory() as folder:
        freeze(sys.argv[1], Path(folder))
