import re

import pytest
from django.test import Client

from games.models import Bet, Token
from games.services.limits import LIMITS, Limit
from tests.conftest import signed_in, with_token
from tests.factories import TableFactory, play_round

JSON = "application/json"


@pytest.fixture
def bot(ada):
    return with_token(ada)


def post(client, table, command, **body):
    return client.post(f"/api/tables/{table.pk}/{command}/", body, JSON)


def error(reply):
    assert reply.json()["detail"]
    return reply.status_code, reply.json()["error"]


def contains(found, expected):
    """Replies may have more fields than the contract shows."""
    if isinstance(expected, dict):
        return all(contains(found[name], value) for name, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(contains, found, expected))
    return found == expected


def test_a_new_guest_gets_a_token_and_no_cookie(client, db):
    reply = client.post("/api/players/")
    made = reply.json()
    assert (reply.status_code, made["balance"], dict(reply.cookies)) == (201, 500000, {})
    assert made["token"] not in str(Token.objects.values().get())
    me = client.get("/api/me/", headers={"Authorization": f"Token {made['token']}"})
    assert me.json() == {"name": made["name"], "nickname": None, "balance": 500000, "guest": True}


def test_casinos_are_a_plain_list(client, db):
    listed = client.get("/api/casinos/").json()
    assert [(each["slug"], each["min_bet"], each["max_bet"]) for each in listed] == [
        ("classic", 0, 0),
        ("single-deck", 1000, 100000),
        ("las-vegas", 5000, None),
        ("monte-carlo", 20000, None),
        ("dubai", 50000, None),
        ("strip-6-5", 500, 100000),
        ("double-deck", 1000, 100000),
        ("european", 1000, 100000),
        ("vegas-strip", 1500, 200000),
        ("atlantic-city", 1500, 200000),
    ]
    assert len(listed[2]["rules"]) == 14


def test_a_round_from_bet_to_record(bot, client, table, stack):
    stack("9S TD 7H 8C 5D")
    dealt = post(bot, table, "bet", amount=5000, client_seed="abc").json()
    hand = {"cards": ["9S", "7H"], "total": 16, "soft": False, "stake": 5000, "outcome": None}
    seat = {"seat": 1, "name": "ada", "bet": 5000, "insurance": 0, "net": None, "hands": [hand]}
    round_ = {"settled": False, "turn": {"seat": 1, "hand": 0}, "seats": [seat], "record": None}
    assert contains(
        dealt,
        {
            **{"id": table.pk, "casino": "las-vegas", "min_bet": 5000, "max_bet": None},
            **{"phase": "playing", "deadline": None, "rules": {"decks": 6}},
            "round": round_ | {"dealer": {"cards": ["TD", None], "total": 10}},
            "you": {"seat": 1, "balance": 495000, "legal": ["hit", "stand", "double"]},
        },
    )
    assert contains(
        client.get(dealt["round"]["shoe_url"]).json(), {"dealt": "", "server_seed": None}
    )

    won = post(bot, table, "act", action="hit", step=dealt["you"]["step"]).json()
    assert contains(won, {"phase": "betting", "you": {"balance": 505000, "legal": ["bet"]}})
    assert bot.get(won["round"]["url"]).json() == won["round"]
    assert bot.get("/api/rounds/").json()["results"] == [won["round"]]
    assert contains(won["round"]["record"], {"cards": "9S TD 7H 8C 5D", "actions": ["hit"]})
    assert bot.get("/api/score").json() == {"player": 1, "dealer": 0, "push": 0}

    post(bot, table, "retire")
    shoe = client.get(dealt["round"]["shoe_url"]).json()
    assert contains(shoe, {"version": 1, "client_seed": "abc", "dealt": "9S TD 7H 8C 5D"})
    assert re.fullmatch("[0-9a-f]{64}", shoe["server_seed"])


def test_any_move_by_token_marks_the_round_as_a_bots(bot, as_ada, table, stack):
    stack("9S TD 7H 8C " * 2)
    for client in (as_ada, bot):
        post(as_ada, table, "bet", amount=5000)
        post(client, table, "act", action="stand")
    marks = Bet.objects.order_by("pk").values_list("by_bot", "round__decisions__by")
    assert list(marks) == [(False, "player"), (True, "bot")]


def test_rules_overlay_the_casinos_in_json_or_a_form(bot):
    same = bot.post("/api/tables/", {"casino": "single-deck", "rules": {"decks": 1}}, JSON)
    assert (same.status_code, same.json()["custom"], same.json()["round"]) == (201, False, None)
    other = bot.post("/api/tables/", {"casino": "single-deck", "rules": '{"surrender": true}'})
    assert contains(other.json(), {"custom": True, "rules": {"decks": 1, "surrender": True}})


def test_each_conflict_comes_with_the_current_table(bot, table, stack):
    stack("9S TD 7H 8C")
    step = bot.get(f"/api/tables/{table.pk}/").json()["you"]["step"]
    now = post(bot, table, "bet", amount=300000, step=step).json()
    for code, reply in [
        ("stale", post(bot, table, "act", action="hit", step=step)),
        ("illegal_action", post(bot, table, "act", action="split")),
        ("illegal_action", post(bot, table, "bet", amount=5000)),
        ("illegal_action", post(bot, table, "retire")),
        ("insufficient_funds", post(bot, table, "act", action="double")),
    ]:
        assert (*error(reply), reply.json()["table"]) == (409, code, now)


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("", {}, "casino"),
        ("", {"casino": "atlantis"}, "casino"),
        ("", {"casino": "dubai", "seats": 6}, "seats"),
        ("", {"casino": "dubai", "rules": []}, "rules"),
        ("", {"casino": "dubai", "rules": {"decks": True}}, "rules"),
        ("", {"casino": "single-deck", "seats": 5, "rules": {"max_hands": 4}}, "rules"),
        *[
            ("{}/bet/", {"amount": each}, "amount")
            for each in (None, True, 1.5, -100, 5050, 10**30)
        ],
        ("{}/bet/", {"amount": 5000, "client_seed": "a,b"}, "client_seed"),
        ("{}/bet/", {"amount": 5000, "client_seed": "a\n"}, "client_seed"),
        ("{}/act/", {"action": "stay"}, "action"),
        ("{}/act/", {"action": "insure"}, "amount"),
    ],
)
def test_a_bad_field_is_named(bot, table, path, body, field):
    reply = bot.post("/api/tables/" + path.format(table.pk), body, JSON)
    assert (*error(reply), list(reply.json()["fields"])) == (400, "invalid", [field])


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("{", (400, "invalid")),
        ("[]", (400, "invalid")),
        ('{"amount": NaN}', (400, "invalid")),
        ("[" * 30_000, (400, "invalid")),
        (" " * 70_000, (413, "too_large")),
    ],
    ids=range(5),
)
def test_an_unreadable_body_is_refused(bot, table, body, expected):
    assert error(bot.post(f"/api/tables/{table.pk}/bet/", body, JSON)) == expected


@pytest.mark.parametrize(
    ("method", "path", "statuses"),
    [
        ("get", "", (200, 200, 200, 200)),
        ("get", "me/", (200, 200, 401, 200)),
        ("get", "casinos/", (200, 200, 200, 200)),
        ("get", "stats/", (200, 200, 401, 200)),
        ("get", "stats/?period=x", (400, 400, 401, 400)),
        ("get", "leaderboard/", (200, 200, 200, 200)),
        ("get", "tables/", (200, 200, 200, 200)),
        ("get", "tables/{table}/", (200, 200, 200, 200)),
        ("get", "tables/000000000000/", (404, 404, 404, 404)),
        ("get", "rounds/", (200, 200, 401, 200)),
        ("get", "rounds/?since=x", (400, 400, 401, 400)),
        ("get", "rounds/{round}/", (200, 200, 200, 200)),
        ("get", "shoes/{shoe}/", (200, 200, 200, 200)),
        ("get", "schema/?format=xml", (404, 404, 404, 404)),
        ("get", "shoes/x/", (404, 404, 404, 404)),
        ("post", "players/", (201, 201, 201, 403)),
        ("post", "score", (200, 200, 200, 403)),
        ("post", "tables/", (201, 201, 401, 403)),
        ("post", "tables/{table}/bet/", (200, 403, 401, 403)),
        ("post", "tables/{table}/act/", (409, 403, 401, 403)),
        ("post", "tables/{table}/retire/", (200, 403, 401, 403)),
        ("post", "tables/{table}/join/", (200, 409, 401, 403)),
        ("post", "tables/{table}/leave/", (200, 403, 401, 403)),
        ("post", "tables/000000000000/bet/", (404, 404, 401, 403)),
        ("delete", "tables/{table}/", (405, 405, 401, 403)),
    ],
)
def test_as_owner_other_player_nobody_and_cookie_without_csrf(
    ada, bob, bot, table, stack, method, path, statuses
):
    stack("AS 9H KD 7C")
    round_ = play_round(table, ada).round
    url = "/api/" + path.format(table=table.pk, round=round_.id, shoe=round_.shoe)
    body = {"casino": "dubai", "amount": 5000, "action": "hit", "result": "push"}
    callers = (bot, with_token(bob), Client(), signed_in(ada, enforce_csrf_checks=True))
    # The owner goes last, so that the others meet the table untouched.
    for caller, status in reversed(list(zip(callers, statuses, strict=True))):
        reply = caller.get(url) if method == "get" else getattr(caller, method)(url, body, JSON)
        assert reply.status_code == status
        assert status < 400 or error(reply)


def test_others_see_no_history_no_balance_and_no_invitation(ada, bob, table, stack):
    stack("AS 9H KD 7C")
    round_, other = play_round(table, ada).round, with_token(bob)
    listed = TableFactory(player=ada, seats=2, listed=True)
    assert other.get("/api/rounds/").json() == {"next": None, "previous": None, "results": []}
    assert [each["id"] for each in other.get("/api/tables/").json()["results"]] == [listed.pk]
    assert other.get(f"/api/tables/{table.pk}/").json()["you"] is None
    for path in (
        f"/api/rounds/{round_.id}/",
        f"/api/shoes/{round_.shoe}/",
        f"/shoes/{round_.shoe}/",
    ):
        assert table.pk not in other.get(path).text
        assert table.pk in signed_in(ada).get(path).text


def test_a_token_works_until_its_owner_revokes_it(as_ada, as_bob, client):
    page = as_ada.post("/account/", {"label": "<b>mine</b>"}).text
    headers = {"Authorization": "Token " + re.search(r'id="secret">(\w+)', page)[1]}
    assert "&lt;b&gt;mine" in page
    assert "secret" not in as_ada.get("/account/").text
    assert "already have" in as_ada.post("/account/", {"label": "<b>mine</b>"}).text
    for revoker, status in ((as_bob, 200), (as_ada, 401)):
        revoker.post(f"/account/tokens/{Token.objects.get().pk}/revoke/")
        assert client.get("/api/me/", headers=headers).status_code == status


def test_new_guests_are_limited_by_address_unless_limits_are_off(client, db, monkeypatch, settings):
    monkeypatch.setitem(LIMITS, "guests", Limit("new players", 2, 2000))
    assert [client.post("/api/players/").status_code for _ in range(2)] == [201, 201]
    refused = client.post("/api/players/")
    assert error(refused) == (429, "throttled")
    assert 900 < int(refused["Retry-After"]) <= 1000
    assert client.post("/play/classic/").status_code == 429
    assert client.post("/api/players/", REMOTE_ADDR="127.0.0.2").status_code == 201
    settings.THROTTLE = False
    assert client.post("/api/players/").status_code == 201


def test_requests_are_limited_for_each_player(bot, bob, monkeypatch):
    monkeypatch.setitem(LIMITS, "requests", Limit("requests", 1, 1000))
    assert [each.get("/api/me/").status_code for each in (bot, bot, with_token(bob))] == [
        200,
        429,
        200,
    ]


def test_deep_json_in_a_form_is_refused_too(bot):
    assert error(bot.post("/api/tables/", {"casino": "dubai", "rules": "[" * 5000})) == (
        400,
        "invalid",
    )


def test_every_way_to_open_a_table_shares_one_limit(bot, as_ada, monkeypatch):
    monkeypatch.setitem(LIMITS, "tables", Limit("new tables", 1, 1000))
    as_ada.post("/play/dubai/")
    assert error(bot.post("/api/tables/", {"casino": "dubai"})) == (429, "throttled")
    assert "Too many new tables" in as_ada.post("/play/classic/", follow=True).text
