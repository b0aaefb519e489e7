import time

import psycopg
import pytest

from tests.config.damage.harm import (
    execute,
    knows_its_guest,
    overwrite_page,
    refusal,
    refusal_to_serve,
)
from tests.server import Bot, Server, eventually

pytestmark = pytest.mark.soak


def check_that_it_says_so(site, token):
    status, reply = site.call("/api/me/", token=token)
    assert (status, reply["error"]) == (503, "unavailable")
    assert "database is damaged" in reply["detail"]
    assert site.call("/readyz") == (503, b"the database is damaged\n")
    assert site.call("/healthz")[0] == 200


def test_a_request_that_meets_damage_stops_play_until_it_is_mended(site):
    site.start()
    mend = overwrite_page(site.database, "games_token")
    check_that_it_says_so(site, site.token)
    status, page = site.call("/")
    assert status == 503
    assert b"database is damaged" in page
    assert str(site.data).encode() not in page
    assert "database is damaged" in site.call("/api/deck/new/")[1]["error"]
    assert execute(site.database, "SELECT count(*) FROM games_deck") == [(0,)]

    mend()
    eventually(lambda: knows_its_guest(site))
    assert site.call("/readyz")[0] == 200
    assert "blackjack restore" in site.log.read_text()
    assert "Traceback" not in site.log.read_text()


def test_readyz_notices_damage_that_no_request_has_read(site):
    site.start()
    assert site.call("/readyz")[0] == 200
    mend = overwrite_page(site.database, "games_deck")
    eventually(lambda: site.call("/readyz")[0] == 503)
    check_that_it_says_so(site, site.token)
    mend()
    eventually(lambda: site.call("/readyz")[0] == 200)
    assert knows_its_guest(site)


def test_readyz_notices_a_database_that_is_deleted_under_the_server(site):
    site.start()
    site.database.unlink()
    eventually(lambda: site.call("/readyz")[0] == 503)
    assert site.call("/api/players/", {})[0] == 503
    assert not site.database.exists()


def test_a_flood_of_readyz_does_not_read_the_file_each_time(client, db, monkeypatch):
    checks = []

    def slow_check(file, **options):
        checks.append(file)
        time.sleep(0.2)

    monkeypatch.setattr("config.sqlite.checks.diagnose", slow_check)
    monkeypatch.setattr("config.sqlite.watch._rest_ends_at", 0)
    monkeypatch.setattr("config.web.health.connection.vendor", "sqlite")
    assert {client.get("/readyz").status_code for _ in range(20)} == {200}
    assert len(checks) == 1


def test_serve_names_damage_in_one_line_and_tells_the_players(site):
    overwrite_page(site.database, "games_deck")
    damaged = site.database.read_bytes()
    site.start()
    [line] = site.log.read_text().splitlines()
    assert "blackjack.sqlite3 is damaged" in line
    check_that_it_says_so(site, site.token)
    site.stop()
    assert site.database.read_bytes() == damaged


def test_a_damaged_database_is_not_upgraded(site):
    execute(site.database, "DELETE FROM django_migrations WHERE app = 'scoreboard'")
    overwrite_page(site.database, "games_deck")
    assert "blackjack.sqlite3 is damaged" in refusal_to_serve(site)


def test_a_file_that_is_no_database_is_named_and_left_alone(site):
    site.database.write_bytes(b"\xa5" * 9000)
    assert "blackjack restore" in refusal_to_serve(site)
    assert site.database.read_bytes() == b"\xa5" * 9000


@pytest.mark.parametrize("command", ["audit", "demo"])
def test_a_command_names_damage_in_a_page_that_it_would_not_read(site, command):
    overwrite_page(site.database, "games_deck")
    assert "blackjack.sqlite3 is damaged" in refusal(site, command)


def test_damage_in_postgresql_is_named_too(tmp_path, cluster):
    with Server(tmp_path, DATABASE_URL=cluster.url) as site:
        guest = Bot(site)
        with psycopg.connect(cluster.url, autocommit=True) as database:
            database.execute("CHECKPOINT")
            [name] = database.execute("SELECT pg_relation_filepath('games_wallet')").fetchone()
        cluster.stop()
        file = cluster.folder / "data" / name
        file.write_bytes(b"\xa5" * file.stat().st_size)
        cluster.start()
        check_that_it_says_so(site, guest.token)
        assert "is damaged" in refusal(site, "audit")
