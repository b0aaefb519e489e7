"""A server's first start migrates, collects static files and computes books: seconds of work.

A run of the tests does that once, and gives each new server a copy of the result.
"""

import fcntl
import shutil
import subprocess

import psycopg

from tests.postgres import programs
from tests.server import Server


class HeadStart:
    def __init__(self, folder, new_database):
        """All of the run's workers share the folder."""
        self.folder = folder
        self.new_database = new_database

    def give_to(self, site):
        """A site that has a data folder or tables already keeps them, and gets only the books."""
        url = site.environment.get("DATABASE_URL")
        is_new = not (site.folder / "data").exists() and (not url or _is_empty_postgres(url))
        if is_new:
            self._copy_first_start(site, url)
        elif not (site.folder / "data/books").exists():
            shutil.copytree(self._original("sqlite") / "data/books", site.folder / "data/books")

    def _copy_first_start(self, site, url):
        original = self._original("postgresql" if url else "sqlite")
        shutil.copytree(original / "data", site.folder / "data")
        if url:
            _run("pg_restore", "--single-transaction", "--dbname", url, original / "dump")

    def _original(self, kind):
        original = self.folder / f"first-start-on-{kind}"
        with (self.folder / f"{kind}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not original.exists():
                self._make(kind).rename(original)
        return original

    def _make(self, kind):
        draft = self.folder / f"draft-on-{kind}"
        shutil.rmtree(draft, ignore_errors=True)
        (draft / "data").mkdir(mode=0o700, parents=True)
        # The server shares the books of the run's workers, so that neither repeats the other.
        (self.folder / "books").mkdir(exist_ok=True)
        (draft / "data/books").symlink_to(self.folder / "books")
        if kind == "sqlite":
            _start_once(draft, {})
        else:
            with self.new_database() as database:
                _start_once(draft, database)
                _run("pg_dump", "--format=custom", "-f", draft / "dump", database["DATABASE_URL"])
        (draft / "data/books").unlink()
        (draft / "data/books").mkdir()
        for book in self.folder.glob("books/*.djcache"):
            shutil.copy(book, draft / "data/books")
        return draft


def _start_once(folder, database):
    with Server(folder, from_scratch=True, **database) as site:
        _, casinos = site.call("/api/casinos/")
        for casino in casinos:  # A chart needs its casino's book.
            assert site.call(f"/learn/charts/{casino['slug']}/")[0] == 200


def _is_empty_postgres(url):
    if not url.startswith("postgres"):
        return False
    with psycopg.connect(url) as database:
        return database.execute("SELECT to_regclass('django_migrations')").fetchone() == (None,)


def _run(program, *arguments):
    subprocess.run([programs() / program, "--no-owner", *arguments], check=True)
