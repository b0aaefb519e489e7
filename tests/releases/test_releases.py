"""Today's code, on what each release stored. README.md says what is kept."""

import csv
import io
import json
from datetime import timedelta

import pytest

from tests.releases.comparison import differences, withdrawn
from tests.releases.corrections import is_corrected
from tests.releases.frozen import LONG_CLOCK, RELEASES, pinned_program
from tests.releases.visitor import Visitor, finish_everything, secret_on
from tests.server import Server, eventually


@pytest.fixture(scope="module", params=RELEASES, ids=lambda release: release.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def site(release, tmp_path_factory, new_database):
    """Shared by the tests that move no card and no chip."""
    folder = tmp_path_factory.mktemp("release")
    with new_database() as database, release.upgraded(folder, database) as running:
        yield running


def by_name(release, path, reply):
    """Keys tables and a board's rows by name, so that a correction can say which it means."""
    body = reply["body"]
    tables = {table_id: name for name, table_id in release.facts["tables"].items()}
    if reply["status"] != 200:
        return reply
    if path.startswith("/api/leaderboard/"):
        you = body["you"] and {body["you"]["name"]: body["you"]}
        rows = {row["name"]: row for row in body["results"]}
        body = body | {"results": rows, "names": sorted(rows), "you": you}
    elif path == "/api/casinos/":  # New casinos may follow the old ones.
        body = dict(enumerate(body))
    elif path.startswith("/api/tables/") and "results" in body:
        body = body | {"results": [{tables.get(row["id"]): row} for row in body["results"]]}
    elif path.startswith("/api/tables/"):
        body = {tables[body["id"]]: body}
    return reply | {"body": body}


def changed_replies(release, site):
    changed = []
    for name, visitor in release.cast(site).items():
        for path, old in release.replies[name].items():
            new = by_name(release, path, visitor.reply_to(path))
            for place, before, after in differences(by_name(release, path, old), new):
                if not is_corrected(release, path, place):
                    changed.append(
                        f"{name}, {path}, {place}: {before!r:.200} is now {after!r:.200}"
                    )
    return changed


def check_audit(site):
    result = site.run("audit")
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_first_release_is_kept():
    assert "0a9ce9b" in [release.name for release in RELEASES]


def test_old_cookies_and_tokens_get_the_same_replies(release, site):
    assert changed_replies(release, site) == []


def test_the_api_offers_all_that_it_did(release, site):
    today = Visitor(site).get("/api/schema/?format=json")
    assert withdrawn(json.loads(release.unpacked("openapi.json")), today) == []


def test_the_pages_show_what_was_stored(release, site):
    cast = release.cast(site)
    pages = ["/", "/history/", "/stats/", "/review/", "/leaderboard/", "/account/"]
    admin = [f"/admin/games/{model}/" for model in ("player", "round", "shoe", "ledgerentry")]
    for table_id in release.facts["tables"].values():
        pages.append(f"/tables/{table_id}/")
        if round_ := cast["stranger"].look(table_id)["round"]:
            pages += [f"/rounds/{round_['id']}/", f"/shoes/{round_['shoe']}/"]
            admin.append(f"/admin/games/round/{round_['id']}/change/")
    for name, paths in (("regular", pages), ("guest", pages), ("boss", ["/admin/", *admin])):
        for path in paths:
            assert cast[name].fetch(path, allow_redirects=False).status_code == 200, (name, path)
    assert site.log.read_text() == ""


def test_old_passwords_sign_in(release, site):
    recovered = release.facts["recovery_code"]["username"]
    for name, password in release.facts["passwords"].items():
        if name != recovered:
            visitor = Visitor(site)
            visitor.submit("/account/sign-in/", username=name, password=password)
            assert visitor.get("/api/me/")["name"] == name


@pytest.mark.soak
@pytest.mark.parametrize("way", ["upgraded", "restored"])
def test_its_rounds_end_as_they_would_have_and_the_audit_passes(release, way, tmp_path, database):
    facts = release.facts
    with getattr(release, way)(tmp_path, database) as site:
        check_audit(site)
        if way == "restored":
            assert changed_replies(release, site) == []
        endings = finish_everything(facts["open_tables"], release.cast(site), facts["deck"])
        assert list(differences(facts["endings"], endings)) == []
        check_audit(site)
        check_recovery(site, **facts["recovery_code"])
    assert site.log.read_text() == ""


def check_recovery(site, username, code):
    visitor = Visitor(site)
    twice = dict.fromkeys(["password1", "password2"], "a newly chosen phrase")
    page = visitor.submit("/account/recover/", username=username, code=code, **twice)
    assert secret_on(page) != code
    assert visitor.get("/api/me/")["name"] == username


@pytest.mark.soak
def test_its_running_clocks_run_out(release, tmp_path, database):
    site = release.upgraded(tmp_path, database)
    site.program = pinned_program(tmp_path, release.frozen_at + timedelta(seconds=LONG_CLOCK))
    site.environment["BLACKJACK_TURN_SECONDS"] = "0.2"
    with site:
        watcher = Visitor(site)
        for name in ("on the clock", "waiting bet"):
            table_id = release.facts["tables"][name]
            eventually(lambda key=table_id: (watcher.look(key)["round"] or {}).get("settled"))
        check_audit(site)


def test_its_exported_records_replay_to_the_nets_in_its_spreadsheet(release, tmp_path):
    (tmp_path / "rounds.jsonl").write_bytes(release.unpacked("rounds.jsonl"))
    result = Server(tmp_path).run("replay", "rounds.jsonl")
    assert result.returncode == 0, result.stdout
    today = [json.loads(line) for line in result.stdout.splitlines()]
    then = [json.loads(line) for line in release.unpacked("replayed.jsonl").splitlines()]
    assert list(differences(then, today)) == []
    rows = csv.DictReader(io.StringIO(release.unpacked("rounds.csv").decode("utf-8-sig")))
    for row, replayed in zip(rows, today, strict=True):
        assert round(float(row["net"]) * 100) in [seat["net"] for seat in replayed["seats"]]


def test_its_exported_shoe_verifies(release, tmp_path):
    file = release.folder / "shoe.json"
    shoe = json.loads(file.read_bytes())
    noted = [f"--commitment={shoe['commitment']}", f"--client-seed={shoe['client_seed']}"]
    result = Server(tmp_path).run("verify", file, *noted)
    assert (result.returncode, result.stderr) == (0, "")
