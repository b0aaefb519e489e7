import pytest
from django.test import Client

from games.models import Wallet
from tests.conftest import signed_in
from tests.factories import play_round
from tests.notation import dollars
from tests.threads import at_once


def post(client, result, path="/api/score", **options):
    return client.post(path, {"result": result}, content_type="application/json", **options)


@pytest.mark.parametrize("path", ["/api/score", "/api/score/"])
def test_anonymous_callers_share_one_tally(db, path):
    assert Client().get(path).json() == {"player": 0, "dealer": 0, "push": 0}
    post(Client(enforce_csrf_checks=True), "player", path)
    reply = Client().post(path, {"result": "dealer"})
    assert (reply.status_code, reply.json()) == (200, {"player": 1, "dealer": 1, "push": 0})


def test_a_players_score_is_hands_played_plus_results_posted(client, as_ada, ada, table, stack):
    stack("AS 9H KD 7C")
    play_round(table, ada)
    assert post(as_ada, "player").json() == {"player": 2, "dealer": 0, "push": 0}
    assert client.get("/api/score").json()["player"] == 0
    assert Wallet.objects.get(player=ada).balance == dollars(5075)


@pytest.mark.parametrize(
    "body",
    [
        '{"result": "win"}',
        '{"result": ""}',
        '{"result": null}',
        '{"result": []}',
        "{}",
        "[]",
        "null",
        "",
    ],
)
def test_anything_else_is_a_400_that_names_the_three(client, db, body):
    reply = client.post("/api/score", body, content_type="application/json")
    assert (reply.status_code, reply.json()["error"]) == (400, "invalid")
    assert all(name in reply.json()["detail"] for name in ("player", "dealer", "push"))


def test_a_cookie_caller_needs_the_header_that_axios_sends(ada):
    client = signed_in(ada, enforce_csrf_checks=True)
    assert post(client, "push").json()["error"] == "forbidden"
    client.get("/")
    headers = {"X-XSRF-TOKEN": client.cookies["XSRF-TOKEN"].value}
    assert post(client, "push", headers=headers).status_code == 200


@pytest.mark.parametrize("signed", [False, True])
def test_concurrent_posts_lose_no_count(transactional_db, ada, signed):
    clients = [signed_in(ada) if signed else Client() for _ in range(12)]
    replies = at_once([lambda each=each: post(each, "push").json() for each in clients])
    assert sorted(reply["push"] for reply in replies) == list(range(1, 13))


def test_the_browsable_page_has_a_form(client, db):
    page = client.get("/api/score", headers={"Accept": "text/html"}).text
    assert '<select name="result">' in page
    assert "share one public tally" in page


def test_options_describes_the_route(client, db):
    assert client.options("/api/score").json()["name"] == "Score"
