import csv
import io
import json
from base64 import b64encode
from datetime import UTC, datetime

import pytest

from games.engine.records import replay
from games.models import Bet, Casino, Player
from games.pagination import HistoryPages
from tests.factories import play_round


@pytest.fixture
def rounds(ada, table, classic, stack):
    stack("8S 9H 8H TC 6S KH AD 2S 9H 3D TC", "AS 9H KD 7C")
    split = play_round(table, ada, "split hit stand").round.id
    natural = play_round(classic, ada).round.id
    Bet.objects.filter(round=split).update(played_at=datetime(2020, 1, 1, 23, 30, tzinfo=UTC))
    return {"split": split, "natural": natural, "open": play_round(table, ada).round.id}


def listed(reply):
    return [round_.id for round_ in reply.context["rounds"]]


def download(client, path):
    return b"".join(client.get(path).streaming_content).decode("utf-8-sig")


@pytest.mark.parametrize(
    ("query", "zone", "expected"),
    [
        ("", "UTC", ["open", "natural", "split"]),
        ("casino=classic", "UTC", ["natural"]),
        ("outcome=bust", "UTC", ["split"]),
        ("since=2020-01-02", "UTC", ["open", "natural"]),
        ("until=2020-01-01", "UTC", ["split"]),
        ("until=2020-01-01", "Europe/Paris", []),
        ("until=2020-01-01", "../nowhere", ["split"]),
    ],
)
def test_filters(as_ada, rounds, query, zone, expected):
    as_ada.cookies["tz"] = zone
    assert listed(as_ada.get(f"/history/?{query}")) == [rounds[name] for name in expected]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("since=soon", "Enter a valid date"),
        ("until=9999-12-31", "9000-01-01"),
        ("since=2020-02-01&until=2020-01-01", "before the first"),
        ("casino=atlantis", "no such casino"),
        *[(f"tz={name}", "not a time zone") for name in ("Mars", "Asia", "__init__/x", "A/" * 400)],
    ],
)
def test_a_bad_filter_names_the_cause(as_ada, query, cause):
    assert cause in as_ada.get(f"/history/?{query}").text
    assert cause in as_ada.get(f"/history/rounds.csv?{query}").text


def test_a_forged_cursor_is_not_found(as_ada):
    assert as_ada.get("/history/", {"cursor": b64encode(b"p=x").decode()}).status_code == 404


def test_history_is_each_players_own(client, as_bob, rounds):
    assert "No rounds yet" in as_bob.get("/history/").text
    assert "No rounds yet" in client.get("/history/").text
    assert download(as_bob, "/history/rounds.jsonl") == ""
    assert client.get("/history/rounds.csv").status_code == 302


def test_pages_reach_every_round(as_ada, rounds, monkeypatch):
    monkeypatch.setattr(HistoryPages, "page_size", 2)
    pages = as_ada.get("/history/").context["pages"]
    assert listed(as_ada.get(pages.get_next_link())) == [rounds["split"]]
    assert listed(as_ada.get(pages.get_last_link())) == [rounds["natural"], rounds["split"]]


def test_exports_hold_every_settled_round_across_batches(as_ada, rounds, monkeypatch):
    monkeypatch.setattr("games.selectors.history.BATCH", 1)
    Bet.objects.update(played_at=datetime(2020, 1, 1, tzinfo=UTC))
    records = map(json.loads, download(as_ada, "/history/rounds.jsonl").splitlines())
    nets = [(record["id"], replay(record).seats[0].net) for record in records]
    assert nets == [(rounds["natural"], 0), (rounds["split"], -5000)]


def test_the_spreadsheet_is_exact_and_keeps_text_as_text(as_ada, rounds):
    Casino.objects.filter(slug="las-vegas").update(name='=HYPERLINK("x"),1')
    Player.objects.update(username="007")
    (row,) = csv.DictReader(io.StringIO(download(as_ada, "/history/rounds.csv?outcome=bust")))
    assert (row["casino"], row["player"]) == ('\'=HYPERLINK("x"),1', "'007")
    assert (row["hands"], row["outcomes"]) == ("8S 6S KH | 8H AD", "bust | push")
    assert (row["bet"], row["staked"], row["net"]) == ("50.00", "100.00", "-50.00")


def test_a_rounds_page_steps_through_the_cards(client, rounds):
    def felt(step):
        shown = client.get(f"/rounds/{rounds['split']}/?step={step}").context["shown"]
        return shown.dealer.cards, [hand.cards for hand in shown.seats[0].hands]

    assert felt(1) == ([], [["8S"]])
    assert felt(6) == (["9H", None], [["8S", "6S"], ["8H"]])
    assert felt("x") == felt(99) == (["9H", "TC"], [["8S", "6S", "KH"], ["8H", "AD"]])


def test_only_its_player_sees_a_rounds_balances_and_table(as_ada, as_bob, rounds, table):
    for secret, name in (("$4,900", "split"), (table.pk, "open")):
        assert secret in as_ada.get(f"/rounds/{rounds[name]}/").text
        assert secret not in as_bob.get(f"/rounds/{rounds[name]}/").text
