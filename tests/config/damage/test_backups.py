import os

import pytest

from tests.config.damage.harm import PAGE, execute, knows_its_guest, overwrite_page, refusal
from tests.releases.frozen import RELEASES
from tests.server import Server

pytestmark = pytest.mark.soak


def change_a_name_but_not_its_index(file):
    """In the table's own page, because old copies of a name may lie in the file's free space."""
    [(number,)] = execute(file, "SELECT rootpage FROM sqlite_master WHERE name = 'games_player'")
    whole = bytearray(file.read_bytes())
    page = slice((number - 1) * PAGE, number * PAGE)
    assert b"Guest-" in whole[page]
    whole[page] = whole[page].replace(b"Guest-", b"Ghost-")
    file.write_bytes(whole)


HARMS = {
    "a page overwritten": lambda file: overwrite_page(file, "games_ledgerentry"),
    "cut short": lambda file: os.truncate(file, 20 * PAGE),
    "an index out of step": change_a_name_but_not_its_index,
    "a row lost": lambda file: execute(file, "DELETE FROM games_shoe"),
    "text that is none": lambda file: execute(
        file, "UPDATE games_round SET cards = CAST(x'a5a5' AS TEXT)"
    ),
}


@pytest.mark.parametrize("harm", HARMS)
def test_a_damaged_database_never_replaces_a_good_backup(site, harm):
    good = (site.folder / "good").read_bytes()
    files = set(site.folder.iterdir())
    HARMS[harm](site.database)
    assert "blackjack.sqlite3 is damaged" in refusal(site, "backup", "good")
    assert (site.folder / "good").read_bytes() == good
    assert set(site.folder.iterdir()) == files


@pytest.mark.parametrize("statement", [None, "VACUUM"], ids=["no bytes", "no tables"])
def test_an_emptied_database_never_replaces_a_good_backup(site, statement):
    good = (site.folder / "good").read_bytes()
    site.database.write_bytes(b"")
    if statement:
        execute(site.database, statement)
    assert "blackjack.sqlite3" in refusal(site, "backup", "good")
    assert (site.folder / "good").read_bytes() == good


def test_a_backup_never_takes_the_place_of_the_databases_log(site):
    assert "Choose another name" in refusal(site, "backup", f"{site.database}-wal")


@pytest.mark.parametrize("harm", ["a page overwritten", "cut short", "an index out of step"])
def test_a_damaged_backup_is_refused_before_anything_is_made(site, harm):
    HARMS[harm](site.folder / "good")
    (site.folder / "new").mkdir()
    new = Server(site.folder / "new")
    assert "good is damaged" in refusal(new, "restore", site.folder / "good")
    assert not (new.folder / "data/blackjack.sqlite3").exists()


@pytest.mark.parametrize("harm", ["a page overwritten", "a row lost"])
def test_a_backup_takes_the_place_of_a_damaged_database_which_is_kept(site, harm):
    HARMS[harm](site.database)
    damaged = site.database.read_bytes()
    result = site.run("restore", "good")
    [kept] = site.data.glob("damaged-*/blackjack.sqlite3")
    assert kept.read_bytes() == damaged
    assert str(kept.parent) in result.stdout
    assert site.database.stat().st_mode & 0o077 == 0
    assert knows_its_guest(site.start())


def test_a_database_is_not_replaced_under_a_running_server(site):
    site.start()
    overwrite_page(site.database, "games_deck")
    assert "Stop it first" in refusal(site, "restore", "good")
    assert list(site.data.glob("damaged-*")) == []


def test_an_old_backup_is_upgraded_without_touching_the_sites_database(site):
    [release] = [each for each in RELEASES if each.name == "0a9ce9b"]
    old = site.folder / "old"
    old.write_bytes(release.unpacked("blackjack.sqlite3"))
    execute(old, "UPDATE games_deck SET undrawn = 'QC KC'")  # The end of an unshuffled deck.
    site.database.write_bytes(b"")
    assert site.run("restore", old).stderr == ""
    assert execute(site.database, "SELECT DISTINCT shuffled FROM games_deck") == [(0,)]
