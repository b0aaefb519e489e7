import json
import re
import subprocess
import urllib.request
from collections import Counter

import pytest

from games.services.limits import LIMITS, Limit
from tests.conftest import signed_in
from tests.server import ROOT, Server

NEW = "/api/deck/new/shuffle/"
CODES = [rank + suit for suit in "SHDC" for rank in "A234567890JQK"]
JSON = "application/json"

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture
def deck(client):
    """The address of a shuffled deck."""
    return f"/api/deck/{client.get(NEW).json()['deck_id']}/"


def codes(reply):
    return [card["code"] for card in reply.json()["cards"]]


def assert_error(reply, status, cause):
    assert (reply.status_code, reply.json().keys()) == (status, {"success", "error"})
    assert reply.json()["success"] is False
    assert cause in reply.json()["error"]
    assert reply["Access-Control-Allow-Origin"] == "*"


def test_a_new_deck_is_52_cards_in_an_order_of_its_own(client, deck):
    new = client.get(NEW).json()
    assert new == {"success": True, "deck_id": new["deck_id"], "remaining": 52, "shuffled": True}
    first = codes(client.get(f"{deck}draw/?count=52"))
    second = codes(client.get(f"/api/deck/{new['deck_id']}/draw/?count=52"))
    assert sorted(first) == sorted(second) == sorted(CODES)
    assert first != second


def test_cards_come_off_the_top_in_the_originals_words(client):
    new = client.get("/api/deck/new/").json()
    draw = f"/api/deck/{new['deck_id']}/draw/"
    assert new["shuffled"] is False
    cards = client.get(draw, {"count": 22}).json()["cards"]
    assert [card["code"] for card in cards] == CODES[:22]
    assert (
        " ".join(card["value"] for card in cards[:13]) == "ACE 2 3 4 5 6 7 8 9 10 JACK QUEEN KING"
    )
    png, svg = "http://testserver/static/cards/png/TH.png", "http://testserver/cards/TH.svg"
    ten = {"code": "0H", "value": "10", "suit": "HEARTS", "image": png}
    assert client.get(draw).json() == {
        "success": True,
        "deck_id": new["deck_id"],
        "cards": [ten | {"images": {"svg": svg, "png": png}}],
        "remaining": 29,
    }


def test_twenty_decks_are_made_and_drawn_in_one_call(client):
    reply = client.get("/api/deck/new/draw/?deck_count=20&count=1040")
    assert Counter(codes(reply)) == dict.fromkeys(CODES, 20)
    assert codes(reply) != CODES * 20


def test_parameters_come_in_the_query_a_form_or_json(client):
    replies = [
        client.get(f"{NEW[:-1]}?deck_count=2"),
        client.post(f"{NEW}?deck_count=2"),
        client.post(f"{NEW}?deck_count=2", {"deck_count": ""}),
        client.post(f"{NEW}?deck_count=5", {"deck_count": 2}),
        client.post(NEW, "deck_count=2", "application/x-www-form-urlencoded"),
        client.post(NEW, {"deck_count": 2}, JSON),
    ]
    assert [reply.json()["remaining"] for reply in replies] == [104] * 6


@pytest.mark.parametrize("count", [3, 10**30])
def test_drawing_too_many_gives_the_cards_that_were_left(client, deck, count):
    drawn = codes(client.get(f"{deck}draw/?count=50"))
    reply = client.get(f"{deck}draw/?count={count}")
    assert (reply.status_code, reply.json()["success"], reply.json()["remaining"]) == (
        200,
        False,
        0,
    )
    assert reply.json()["deck_id"] in deck
    assert "Not enough cards" in reply.json()["error"]
    assert sorted(drawn + codes(reply)) == sorted(CODES)


def test_drawing_none_is_a_way_to_count_the_cards(client, deck):
    reply = client.get(f"{deck}draw/?count=0").json()
    assert (reply["success"], reply["cards"], reply["remaining"]) == (True, [], 52)


@pytest.mark.parametrize(
    ("query", "left"), [("", CODES), ("?remaining=false", CODES), ("?remaining=true", CODES[10:])]
)
def test_a_shuffle_puts_the_drawn_cards_back_unless_told_not_to(client, query, left):
    deck = f"/api/deck/{client.get('/api/deck/new/').json()['deck_id']}/"
    client.get(f"{deck}draw/?count=10")
    reply = client.post(f"{deck}shuffle/{query}").json()
    assert (reply["success"], reply["shuffled"], reply["remaining"]) == (True, True, len(left))
    drawn = codes(client.get(f"{deck}draw/?count=52"))
    assert sorted(drawn) == sorted(left)
    assert drawn != left


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        (f"{NEW}?deck_count=21", 200, "from 1 to 20, not 21"),
        (f"{NEW}?deck_count=0", 200, "from 1 to 20"),
        (f"{NEW}?deck_count=-1", 200, "from 1 to 20"),
        (f"{NEW}?deck_count=six", 400, "deck_count: "),
        ("{deck}draw/?count=-1", 400, "count: "),
        ("{deck}draw/?count=1.5", 400, "count: "),
        ("{deck}shuffle/?remaining=perhaps", 400, "remaining: "),
        ("/api/deck/unknown/draw/", 404, "does not exist"),
        ("/api/deck/unknown/shuffle/", 404, "does not exist"),
        ("/api/deck/a%00b/draw/", 400, "NUL"),
        ("{deck}cut/", 404, "nothing at this address"),
    ],
)
def test_errors_have_the_originals_shape_and_statuses(client, deck, path, status, cause):
    assert_error(client.get(path.format(deck=deck)), status, cause)


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [("{", 400, "not valid JSON"), ("[1]", 400, "JSON object"), (" " * 70_000, 413, "64 KB")],
    ids=["broken", "list", "large"],
)
def test_a_bad_body_is_refused_in_the_same_shape(client, body, status, cause):
    assert_error(client.post(NEW, body, JSON), status, cause)


def test_a_throttled_caller_is_told_in_the_same_shape(client, monkeypatch):
    monkeypatch.setitem(LIMITS, "decks", Limit("new decks", 1, 700))
    client.get(NEW)
    reply = client.get(NEW)
    assert_error(reply, 429, "Too many new decks")
    assert 600 < int(reply["Retry-After"]) <= 700
    assert reply["Access-Control-Expose-Headers"] == "Retry-After"


def test_a_cookie_without_a_csrf_token_or_a_bad_token_does_no_harm(ada):
    client = signed_in(ada, enforce_csrf_checks=True)
    headers = {"Authorization": "Token wrong", "Origin": "https://cards.example"}
    reply = client.post(NEW, headers=headers)
    assert reply.json()["success"] is True
    assert reply["Access-Control-Allow-Origin"] == "*"
    assert "no-store" in reply["Cache-Control"]


def test_any_origin_passes_the_preflight_here_and_nowhere_else(client):
    headers = {"Origin": "https://cards.example", "Access-Control-Request-Method": "POST"}
    reply = client.options(NEW, headers=headers)
    assert (reply.status_code, reply["Access-Control-Allow-Origin"]) == (204, "*")
    assert reply["Access-Control-Allow-Headers"] == "*, Authorization"
    assert "Access-Control-Allow-Origin" not in client.get("/api/score", headers=headers)


def test_head_and_options_draw_nothing(client, deck):
    assert client.head(f"{deck}draw/").status_code == 405
    assert client.options(f"{deck}draw/").status_code == 200
    assert client.get(f"{deck}draw/").json()["remaining"] == 51


def test_the_browsable_api_leads_from_its_root_to_a_card(client):
    def forms(page):
        return re.findall(r'action="(/api/deck/.+?)"', page.text)

    html = {"Accept": "text/html"}
    (new,) = forms(client.get(client.get("/api/").json()["deck"], headers=html))
    draw, *_ = forms(client.post(new, {"deck_count": ""}, headers=html))
    page = client.post(draw, {"count": "2"}, headers=html)
    assert page.text.count('<a href="http://testserver/cards/') == 2


def test_the_documented_example_draws_cards_whose_images_load(tmp_path):
    script = re.search("```sh\n(.+?)```", (ROOT / "docs/deck-api.md").read_text(), re.DOTALL)[1]
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with Server(tmp_path) as server:
        script = "export no_proxy='*'\n" + script.replace("http://127.0.0.1:8000", server.url)
        reply = json.loads(subprocess.check_output(["sh", "-c", script], timeout=60))
        assert reply["remaining"] == 310
        back = ("png", f"{server.url}/static/img/back.png")
        for kind, url in [*reply["cards"][0]["images"].items(), back]:
            with opener.open(url, timeout=60) as image:
                assert image.headers["Content-Type"].startswith(f"image/{kind}")
                assert image.headers["Access-Control-Allow-Origin"] == "*"
