"""An upgrade that is killed, at the moments that could do most harm."""

import signal

import pytest

from tests.releases.frozen import RELEASES
from tests.releases.test_releases import changed_replies, check_audit
from tests.server import altered_program

# Django notes a migration as applied only after it has run.
KILL = """
import os, signal
from django.db.migrations.recorder import MigrationRecorder as Recorder
def record(recorder, app, name, as_usual=Recorder.record_applied):
    if name == "0014_wallets_apart":
        os.kill(os.getpid(), signal.SIGKILL)
    as_usual(recorder, app, name)
Recorder.record_applied = record
"""


@pytest.mark.soak
@pytest.mark.parametrize("release", RELEASES[:1], ids=lambda release: release.name)
def test_serve_says_that_it_is_migrating_and_a_kill_loses_nothing(release, tmp_path, database):
    site = release.upgraded(tmp_path, database)
    (tmp_path / "doomed").mkdir()
    sound_program = site.program
    site.program = str(altered_program(tmp_path / "doomed", KILL))
    killed = site.run("serve", "--port", 0)
    assert killed.returncode == -signal.SIGKILL, killed.stderr
    assert killed.stdout.startswith("Migrating the database")
    site.program = sound_program
    assert "[ ] 0003" in site.run("showmigrations", "games").stdout
    with site:
        assert changed_replies(release, site) == []
        check_audit(site)
