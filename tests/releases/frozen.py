"""A frozen release's files, and today's code started on them."""

import gzip
import json
import shutil
import subprocess
import sys
from datetime import datetime
from functools import cached_property
from pathlib import Path

from tests.postgres import programs
from tests.releases.visitor import Visitor
from tests.server import Server, altered_program

FOLDER = Path(__file__).parent
LONG_CLOCK = 7200  # Seconds. No turn runs out while a test looks at it.


def pinned_program(folder, moment, python=sys.executable):
    """A `blackjack` whose clock starts at this moment."""
    code = f"import time_machine\ntime_machine.travel({moment.timestamp()}).start()"
    return str(altered_program(folder, code, python))


class Release:
    def __init__(self, name):
        self.name = name
        self.folder = FOLDER / name
        self.facts = json.loads((self.folder / "site.json").read_bytes())
        self.frozen_at = datetime.fromisoformat(self.facts["frozen_at"])

    def unpacked(self, name):
        return gzip.decompress((self.folder / f"{name}.gz").read_bytes())

    @cached_property
    def replies(self):
        return json.loads(self.unpacked("replies.json"))

    def cast(self, site):
        return {name: Visitor(site, **keys) for name, keys in self.facts["visitors"].items()}

    def upgraded(self, folder, database):
        """A site whose database is as the release left it. Starting it migrates that in place."""
        site = self._site(folder, database)
        if database:
            dump = self.folder / "postgresql.dump"
            options = ["--exit-on-error", "--dbname", database["DATABASE_URL"]]
            subprocess.run([programs() / "pg_restore", *options, dump], check=True)
        else:
            (folder / "data/blackjack.sqlite3").write_bytes(self.unpacked("blackjack.sqlite3"))
        return site

    def restored(self, folder, database):
        """A new site, filled by today's `restore` from the release's backup."""
        site = self._site(folder, database)
        (folder / "backup").write_bytes(self.unpacked("blackjack.sqlite3"))
        result = site.run("restore", "backup")
        assert result.returncode == 0, result.stderr
        return site

    def _site(self, folder, database):
        (folder / "data").mkdir()
        shutil.copy(self.folder / "secret_key", folder / "data")
        program = pinned_program(folder, self.frozen_at)
        return Server(folder, program, BLACKJACK_TURN_SECONDS=LONG_CLOCK, **database)


RELEASES = [Release(file.parent.name) for file in sorted(FOLDER.glob("*/site.json"))]
