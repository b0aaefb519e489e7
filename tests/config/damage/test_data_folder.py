import shutil
import signal

import pytest

from tests.config.damage.harm import knows_its_guest, refusal, refusal_to_serve
from tests.server import Server

pytestmark = pytest.mark.soak


@pytest.mark.parametrize("left", [b"", b"\n"])
def test_an_emptied_database_does_not_become_a_new_site(site, left):
    site.database.write_bytes(left)
    log = site.data / "blackjack.sqlite3-wal"
    log.write_bytes(b"the latest moves")
    assert "blackjack.sqlite3 is empty" in refusal_to_serve(site)
    assert "blackjack restore" in refusal(site, "migrate")
    assert site.database.read_bytes() == left
    assert log.read_bytes() == b"the latest moves"


def test_a_missing_database_is_refused_until_it_is_restored(site):
    site.database.unlink()
    (site.data / "static/.fingerprint").write_text("0" * 64)  # As release 0a9ce9b wrote it.
    assert "DATABASE_URL" in refusal_to_serve(site)
    assert "not a database" in refusal(site, "restore", "token")
    assert not site.database.exists()
    assert site.run("restore", "good").stderr == ""
    assert knows_its_guest(site.start())


def test_an_empty_database_beside_a_copied_key_is_a_copy_that_failed(site):
    shutil.rmtree(site.data / "static")
    site.database.write_bytes(b"")
    assert "blackjack.sqlite3 is empty" in refusal_to_serve(site)


@pytest.mark.parametrize("name", ["blackjack.sqlite3", "secret_key"])
def test_a_new_folder_may_hold_an_empty_database_or_a_key(tmp_path, name):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / name).write_text("a copied key" if name == "secret_key" else "")
    assert Server(tmp_path).run("migrate").stderr == ""


@pytest.mark.parametrize("key", [b"", b" \n", b"\xff\xfe\x80", b"\0\0\0"])
def test_a_damaged_key_is_never_replaced(site, key):
    (site.data / "secret_key").write_bytes(key)
    line = refusal_to_serve(site)
    assert "secret_key" in line
    assert "guests" in line
    assert (site.data / "secret_key").read_bytes() == key


def test_a_damaged_key_does_not_stop_a_backup(site):
    (site.data / "secret_key").write_bytes(b"\xff")
    assert site.run("backup", "good").stderr == ""


def test_a_key_of_ones_own_is_read_as_it_is(site):
    (site.data / "secret_key").write_text("two lines\nof ASCII\n")
    show = "from django.conf import settings; print(repr(settings.SECRET_KEY))"
    assert site.run("shell", "-v0", "-c", show).stdout == "'two lines\\nof ASCII'\n"


def test_a_new_key_in_a_used_folder_is_announced(site):
    (site.data / "secret_key").unlink()
    site.start()
    [line] = site.log.read_text().splitlines()
    assert "signed out" in line


def test_a_truncated_manifest_is_made_again(site):
    manifest = site.data / "static/staticfiles.json"
    manifest.write_bytes(manifest.read_bytes()[:100])
    assert site.start().call("/")[0] == 200
    assert site.log.read_text() == ""


def test_one_server_at_a_time_but_commands_run_beside_it(site):
    site.start()
    assert "Stop it first" in refusal_to_serve(site)
    for command in ("backup good", "audit", "createsuperuser --noinput --username boss"):
        assert site.run(*command.split()).returncode == 0
    site.stop(signal.SIGKILL)
    assert knows_its_guest(site.start())
