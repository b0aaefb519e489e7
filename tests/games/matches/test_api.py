"""The contract of /api/matches/, sentence by sentence."""

import pytest

from games.display.table.remarks import remarks
from games.engine.verification import parse_shoe, verify
from games.live import pushes
from games.models import Bet, Casino, Match, Round, Standing, Table, Totals
from games.selectors.public.table import read_table
from games.services.matches import entering
from tests.conftest import signed_in, with_token
from tests.factories import PlayerFactory, TableFactory, play_round
from tests.matches import duplicate_match, play_out, stand_through, table_match, table_of

pytestmark = pytest.mark.usefixtures("audited")

DUPLICATE = {"format": "duplicate", "casino": "las-vegas"}
TABLE = {"format": "table", "casino": "las-vegas"}
TWENTY_BEATS_18 = "TS 9H TD 9C"


def post(client, path, status=200, **body):
    reply = client.post(f"/api/{path}/", body, content_type="application/json")
    assert reply.status_code == status, reply.text
    return reply.json()


def get(client, path):
    return client.get(f"/api/{path}/").json()


def test_a_duplicate_match_from_its_making_to_its_end(as_ada, as_bob, client, stack):
    stack(TWENTY_BEATS_18)
    made = post(as_ada, "matches", 201, **DUPLICATE, rounds=1)
    path = f"matches/{made['id']}"
    assert (made["state"], made["you"], made["server_seed"]) == ("open", {"table": None}, None)
    assert get(client, path)["you"] is None
    for command in ("start", "finish"):
        assert post(as_bob, f"{path}/{command}", 403)["error"] == "forbidden"
    started = post(as_ada, f"{path}/start")
    assert post(as_ada, f"{path}/start") == started
    joined = post(as_bob, f"{path}/join")
    assert post(as_bob, f"{path}/join") == joined

    for player, match, action in ((as_ada, started, "stand"), (as_bob, joined, "hit")):
        table = f"tables/{match['you']['table']}"
        assert post(player, f"{table}/bet", 400, amount=10_000)["error"] == "invalid"
        seen = post(player, f"{table}/bet", amount=5000, client_seed="mine")
        assert (seen["next_commitment"], seen["custom"]) == (made["commitment"], False)
        while seen["you"]["legal"]:
            seen = post(player, f"{table}/act", action=action)
        post(player, f"{table}/bet", 409, amount=5000)

    finished = post(as_ada, f"{path}/finish")
    assert post(as_ada, f"{path}/finish") == finished
    cost = sum(each["grade"]["cost"] for each in get(as_bob, table)["round"]["actions"])
    assert [(each["rank"], each["name"], each["given_up"]) for each in finished["standings"]] == [
        (1, "ada", 0),
        (2, "bob", pytest.approx(cost, abs=1e-9)),
    ]
    assert (finished["state"], finished["standings"][0]["net"]) == ("finished", 5000)
    shoe = get(client, f"shoes/{seen['round']['shoe']}")
    assert (shoe["client_seed"], shoe["server_seed"]) == ("round-1", finished["server_seed"])
    assert verify(parse_shoe(shoe), made["commitment"], "round-1")
    assert post(signed_in(PlayerFactory()), f"{path}/join", 409)["match"]["id"] == made["id"]


def test_the_defaults_hold_for_a_form_too(as_ada):
    made = as_ada.post("/api/matches/", TABLE).json()
    assert (made["rounds"], made["chips"], made["entrants"]) == (20, 100_000, 1)
    assert post(as_ada, "matches", 201, **DUPLICATE, play=False)["you"] is None
    assert len(get(as_ada, "matches")["results"]) == 2


@pytest.mark.parametrize(
    ("body", "field"),
    [
        (TABLE | {"format": "league"}, "format"),
        (TABLE | {"casino": "nowhere"}, "casino"),
        (TABLE | {"rounds": 0}, "rounds"),
        (DUPLICATE | {"rounds": 101}, "rounds"),
        (TABLE | {"chips": 4999}, "chips"),
        (TABLE | {"chips": 10**30}, "chips"),
        (TABLE | {"computers": 5}, "computers"),
        (TABLE | {"rules": {"decks": 1, "max_hands": 4}}, "rules"),
        (DUPLICATE | {"computers": 1}, "computers"),
        (DUPLICATE | {"hours": 0}, "hours"),
        (DUPLICATE | {"hours": 169}, "hours"),
        (DUPLICATE | {"hours": "nan"}, "hours"),
        (DUPLICATE | {"hours": True}, "hours"),
    ],
)
def test_a_bad_match_is_refused_by_its_field(as_ada, body, field):
    assert list(post(as_ada, "matches", 400, **body)["fields"]) == [field]
    assert not Match.objects.exists()


def test_a_table_match_takes_two_to_five_until_its_start(as_ada, as_bob, staff):
    alone = f"matches/{post(as_ada, 'matches', 201, **TABLE)['id']}"
    assert "two players" in post(as_ada, f"{alone}/start", 409)["detail"]
    post(as_bob, f"{alone}/join")
    assert post(as_ada, f"{alone}/start")["you"] == get(as_bob, alone)["you"]
    assert post(signed_in(staff), f"{alone}/join", 409)["error"] == "illegal_action"
    full = post(as_ada, "matches", 201, **TABLE, computers=4)
    assert post(as_bob, f"matches/{full['id']}/join", 409)["error"] == "table_full"


def test_a_conflict_comes_with_the_table_that_the_caller_may_see(ada, bob, as_ada, as_bob):
    shared = table_match(ada, computers=1)
    table = post(as_bob, f"matches/{shared.pk}/join", 409)["table"]
    assert (table["id"], table["you"]) == (table_of(shared, ada).pk, None)
    duplicate = f"matches/{duplicate_match(ada).pk}"
    own = post(as_ada, f"{duplicate}/finish")["you"]["table"]
    assert post(as_ada, f"{duplicate}/start", 409)["table"]["id"] == own
    assert post(as_bob, f"{duplicate}/join", 409)["table"] is None


def test_a_duplicate_match_is_full_at_its_most(ada, as_bob, monkeypatch):
    monkeypatch.setattr(entering, "MAX_DUPLICATE_ENTRANTS", 1)
    assert post(as_bob, f"matches/{duplicate_match(ada).pk}/join", 409)["error"] == "table_full"


@pytest.mark.parametrize("make", [table_match, duplicate_match])
def test_a_matchs_table_cannot_be_retired_joined_or_rearranged(make, ada, bob, as_ada):
    table = f"tables/{table_of(make(ada, bob), ada).pk}"
    body = {"seat": 1, "key": 1, "entry": "locked"}
    for command in ("retire", "join", "add-computer", "remove-computer", "remove", "entry"):
        assert post(as_ada, f"{table}/{command}", 409, **body)["table"]["you"]["seat"] == 1


def test_anothers_bet_is_hidden_until_the_deal(ada, bob, as_ada, as_bob, client, stack):
    stack("TS TH 9H TD TC 9C")
    match = table_match(ada, bob)
    table = f"tables/{table_of(match, ada).pk}"
    before = get(as_bob, f"matches/{match.pk}"), get(as_bob, table)["match"]
    own = post(as_ada, f"{table}/bet", amount=70_000)
    assert (own["players"][0]["bet"], own["you"]["balance"]) == (70_000, 30_000)
    for other in (as_bob, client):
        bets = [(each["bet"], each["has_bet"]) for each in get(other, table)["players"]]
        assert bets == [(None, True), (None, False)]
        assert "$700" not in other.get(f"/{table}/").text
    assert post(as_bob, f"{table}/bet", amount=5000)["round"]["seats"][0]["bet"] == 70_000
    assert (get(as_bob, f"matches/{match.pk}"), get(as_bob, table)["match"]) == before


def test_an_entrants_play_is_found_by_nobody_else_until_the_end(
    ada, bob, as_ada, as_bob, as_staff, client
):
    match = duplicate_match(bob, ada)
    stand_through(match, ada, 2)
    table = table_of(match, ada).pk
    round_ = Round.objects.earliest("dealt_at")
    paths = [f"tables/{table}/", f"rounds/{round_.pk}/", f"shoes/{round_.shoe_id}/"]
    pages = [prefix + path for prefix in ("/", "/api/") for path in paths]
    pages += [f"/tables/{table}/{name}/" for name in ("fairness", "rules", "invite", "players")]
    post(as_ada, f"tables/{table}/leave")
    for page in pages:
        assert {each.get(page).status_code for each in (as_bob, as_staff, client)} == {404}
        assert match.server_seed not in as_ada.get(page).text
        assert as_ada.get(page, follow=True).status_code == 200
    body = {"amount": 5000, "action": "hit", "seat": 1, "key": 1, "entry": "open"}
    for command in ("bet", "act", "join", "leave", "retire", "add-computer", "remove", "entry"):
        post(as_bob, f"tables/{table}/{command}", 404, **body)
    assert as_bob.post(f"/tables/{table}/react/", {"reaction": "nice"}).status_code == 404
    with pytest.raises(Table.DoesNotExist):
        pushes.admit(table, "")
    assert round_.pk not in as_staff.get("/admin/games/round/").text
    assert get(as_ada, f"tables/{table}")["you"]["legal"] == ["bet"]

    post(as_bob, f"matches/{match.pk}/finish")
    assert {client.get(page, follow=True).status_code for page in pages} == {200}
    assert round_.pk in as_staff.get("/admin/games/round/").text


def test_people_and_bots_are_ranked_apart_and_equals_share_a_rank(ada, bob, stack):
    stack(TWENTY_BEATS_18)
    match = duplicate_match(ada, bob, PlayerFactory(username="late"))
    stand_through(match, ada, 1)
    stand_through(match, bob, 1)
    seen = post(with_token(PlayerFactory(username="robot")), f"matches/{match.pk}/join")
    assert [(each["name"], each["bot"], each["rank"]) for each in seen["standings"]] == [
        ("ada", False, 1),
        ("bob", False, 1),
        ("late", False, 3),
        ("robot", True, 1),
    ]


def test_match_play_reaches_no_wallet_total_or_list(ada, bob, as_ada):
    for _ in range(19):
        TableFactory(player=ada)
    paths = ("me", "score", "stats", "rounds", "leaderboard", "tables")
    before = [get(as_ada, path) for path in paths]
    stand_through(duplicate_match(ada), ada, 2)
    table = table_of(table_match(ada, computers=1), ada)
    play_round(table, ada)
    play_out(table, [ada])
    assert [get(as_ada, path) for path in paths] == before
    assert not Totals.objects.exists()
    assert not Standing.objects.exists()
    post(as_ada, "tables", 201, casino="dubai")


def test_hints_and_the_count_are_off(ada, stack):
    stack("TS 9H 6D 9C", "TS 9H 6D 9C")
    ada.coach = "before"
    ada.shows_count = True
    ada.save()
    pages = []
    for table in (TableFactory(player=ada), table_of(duplicate_match(ada), ada)):
        play_round(table, ada)
        said = remarks(read_table(table.pk, ada), ada)
        pages.append((bool(said.hint), bool(said.values), bool(said.count)))
    assert pages == [(True, True, True), (False, False, False)]
    assert not Bet.objects.filter(player=None, hinted=True).exists()


def test_a_change_to_the_casino_does_not_reach_a_match(ada, as_bob):
    match = duplicate_match(ada)
    Casino.objects.filter(slug="las-vegas").update(rules={"decks": 2}, min_bet=100)
    table = get(as_bob, f"tables/{post(as_bob, f'matches/{match.pk}/join')['you']['table']}")
    assert (table["rules"]["decks"], table["min_bet"]) == (6, 5000)


def test_a_code_forgives_case_and_spaces_but_not_guessing(ada, client, settings):
    settings.THROTTLE = True
    match = duplicate_match(ada)
    typed = f" {match.code[:3].lower()} - {match.code[3:]}"
    for _ in range(30):
        post(client, "matches/find", 400, code="OOOOOO")
        assert post(client, "matches/find", code=typed)["id"] == match.pk
    guesses = [client.post("/api/matches/find/", {"code": "OOOOOO"}) for _ in range(100)]
    assert guesses[-1].status_code == 429
    post(client, "matches/find", 429, code=typed)


def test_the_browsable_api_offers_the_next_step(as_ada, client):
    made = post(as_ada, "matches", 201, **DUPLICATE)
    page = as_ada.get(f"/api/matches/{made['id']}/", headers={"Accept": "text/html"}).text
    assert f"/api/matches/{made['id']}/start/" in page
    assert client.get(client.get("/api/").json()["daily"]).json()["rounds"] == 20
