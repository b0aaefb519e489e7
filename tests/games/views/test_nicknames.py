import pytest
from django.utils.html import escape

from games.live import pushes
from games.models import Player, Table
from games.names import reserved, spelling
from games.selectors.public.table import read_table
from games.services import accounts, limits
from games.services.nicknames import set_nickname
from games.services.players import create_guest
from games.services.table import seating
from tests.conftest import signed_in, with_token
from tests.factories import PASSWORD, PlayerFactory, TableFactory, play_round

HTMX = {"HX-Request": "true"}
MARKUP = '<u id="x">&\'{{7}}'[:16]


@pytest.fixture
def shared(ada):
    return TableFactory(player=ada, seats=3).pk


def labels(table):
    return [each.label for each in read_table(table, None).players]


def version(table):
    return Table.objects.get(pk=table).version


def patch(client, **body):
    return client.patch("/api/me/", body, content_type="application/json")


def test_a_visitor_picks_a_nickname_while_sitting_down(client, shared):
    for _ in range(2):
        reply = client.post(f"/tables/{shared}/join/", {"nickname": " Sam "})
        assert reply.url == f"/tables/{shared}/"
    assert labels(shared) == ["ada", "Sam"]

    client.post(f"/tables/{shared}/leave/")
    client.post(f"/tables/{shared}/join/", {"nickname": " "})
    assert labels(shared) == ["ada", "Sam"]


def test_a_refused_nickname_seats_nobody_and_makes_no_guest(client, shared, ada):
    for _ in range(2):
        reply = client.post(f"/tables/{shared}/join/", {"nickname": "Dea1er"})
        assert reserved.DEALER in reply.text
    assert (list(Player.objects.all()), labels(shared)) == ([ada], ["ada"])


def test_the_dialog_changes_it_once_at_every_table(as_ada, ada, shared, table):
    address = f"/tables/{shared}/nickname/"
    for _ in range(2):
        reply = as_ada.post(address, {"nickname": "Ace"}, headers=HTMX)
        assert (reply.status_code, reply["HX-Trigger"]) == (204, "table:stale, dialog:done")
    assert (version(shared), version(table.pk), labels(shared)) == (1, 1, ["Ace"])
    assert 'value="Ace"' in as_ada.get(address).text
    assert as_ada.post(address, {"nickname": ""}).url == f"/tables/{shared}/"
    assert labels(shared) == ["ada"]


def test_the_dialog_makes_no_guest(client, shared):
    reply = client.post(f"/tables/{shared}/nickname/", {"nickname": "Sam"})
    assert ("as you take a seat" in reply.text, Player.objects.count()) == (True, 1)


def test_a_refused_form_keeps_what_was_typed(as_ada, shared):
    for address in (f"/tables/{shared}/nickname/", "/account/nickname/"):
        page = as_ada.post(address, {"nickname": "x" * 17}).text
        assert (spelling.TOO_LONG in page, f'value="{"x" * 17}"' in page) == (True, True)


def test_the_account_page_changes_it(as_ada):
    page = as_ada.post("/account/nickname/", {"nickname": "Adá"}, follow=True).text
    assert '<bdi class="name">Adá</bdi>' in page


def test_the_api_sets_shows_and_clears_it(ada, stack, table):
    stack("TS 9D KS 8C")
    play_round(table, ada)
    bot = with_token(ada)
    me = {"name": "ada", "nickname": "Ace", "balance": 495000, "guest": False}
    assert patch(bot, nickname="Ace").json() == patch(bot).json() == me
    assert bot.get("/api/me/").json() == me
    seen = bot.get(f"/api/tables/{table.pk}/").json()
    for seat in (*seen["players"], *seen["round"]["seats"]):
        assert (seat["name"], seat["nickname"]) == ("ada", "Ace")
    for nothing in (None, "", "  "):
        patch(bot, nickname="Ace")
        assert patch(bot, nickname=nothing).json()["nickname"] is None


@pytest.mark.parametrize(
    "nickname", ["B0b", "You", "x" * 17, "a\u202eb", "a\0", "\ud800", [], True]
)
def test_the_api_refuses_a_bad_one(as_ada, bob, nickname):
    reply = patch(as_ada, nickname=nickname)
    assert (reply.status_code, list(reply.json()["fields"])) == (400, ["nickname"])


def test_the_api_needs_credentials_and_patches_nothing_else(client, as_ada):
    assert patch(client, nickname="Sam").status_code == 401
    assert as_ada.patch("/api/tables/").status_code == 405


def test_changes_are_rate_limited(as_ada, as_bob, shared, settings, monkeypatch):
    settings.THROTTLE = True
    monkeypatch.setitem(limits.LIMITS, "nicknames", limits.Limit("changes of nickname", 2, 3600))
    names = ["A", "You", "A", "B", "C"]
    assert [patch(as_ada, nickname=name).status_code for name in names] == [200, 400, 200, 200, 429]
    for route in ("join", "nickname"):
        page = as_ada.post(f"/tables/{shared}/{route}/", {"nickname": "C"}).text
        assert "Too many changes of nickname" in page
    assert patch(as_bob, nickname="C").status_code == 200


def test_a_nickname_that_an_account_took_later_can_be_kept(as_ada, shared):
    patch(as_ada, nickname="Sam")
    seating.join(shared, PlayerFactory(username="Sam"))
    assert patch(as_ada, nickname="Sam").status_code == 200
    assert labels(shared) == ["Sam (1)", "Sam"]


def test_signing_up_keeps_a_nickname_and_redraws_the_table(shared):
    named = create_guest()
    unnamed = create_guest()
    set_nickname(named, "Sam")
    seating.join(shared, named)
    seating.join(shared, unnamed)
    before = version(shared)
    accounts.sign_up(named, "samuel", PASSWORD)
    accounts.sign_up(unnamed, "grace", PASSWORD)
    assert (labels(shared), version(shared)) == (["ada", "Sam", "grace"], before + 2)


def test_a_deleted_account_loses_its_nickname_for_good(ada, stack, table, client):
    stack("TS 9D KS 8C")
    set_nickname(ada, "Ace")
    round_id = play_round(table, ada, "stand").round.id
    accounts.delete_account(ada)
    set_nickname(ada, "Late")
    assert Player.objects.get().nickname == ""
    assert read_table(table.pk, None).round.seats[0].label.startswith("Deleted-")
    assert "Ace" not in client.get(f"/api/rounds/{round_id}/").text


def test_a_nickname_stays_text_wherever_it_shows(ada, as_staff, stack, shared):
    stack("TS 9D KS 8C")
    set_nickname(ada, MARKUP)
    round_id = play_round(Table.objects.get(), ada, "stand").round.id
    own = ["/account/", "/account/nickname/", f"/rounds/{round_id}/"]
    staffs = ["player/", f"player/{ada.pk}/change/", "round/", f"round/{round_id}/change/"]
    pages = [signed_in(ada).get(address).text for address in own]
    pages += [as_staff.get(f"/admin/games/{address}").text for address in staffs]
    for page in pages:
        assert (escape(MARKUP) in page, MARKUP in page) == (True, False)
    assert MARKUP not in pushes.read(shared, [None]).felt


def test_the_csv_names_players_by_username_alone(ada, as_ada, stack, table):
    stack("TS 9D KS 8C")
    set_nickname(ada, "=1+1")
    play_round(table, ada, "stand")
    file = as_ada.get("/history/rounds.csv").getvalue().decode()
    assert (",ada," in file, "=1+1" in file) == (True, False)


def test_staff_find_a_player_and_their_rounds_by_nickname(ada, bob, as_staff, stack, table):
    stack("TS 9D KS 8C")
    set_nickname(ada, "Lucky Lou")
    round_id = play_round(table, ada, "stand").round.id
    assert list(as_staff.get("/admin/games/player/?q=lucky").context["cl"].result_list) == [ada]
    assert round_id in as_staff.get("/admin/games/round/?q=lucky").text
