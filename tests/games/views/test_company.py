"""The host's powers and the choice of a seat, from the site and from the API."""

import re
from unittest.mock import patch

import pytest
from django.test import Client

from games.live import pushes
from games.models import Player, Table
from games.selectors.audit import audit
from games.selectors.entry import SEATS_COOKIE
from games.selectors.lobby import read_lobby
from games.selectors.public.table import read_table
from games.selectors.wallet import balance_of
from games.services.table import hosting, play, seating
from tests.conftest import with_token
from tests.factories import PASSWORD, PlayerFactory, TableFactory, play_round
from tests.notation import dollars

HTMX = {"HX-Request": "true"}


@pytest.fixture
def shared(ada):
    return TableFactory(player=ada, seats=4, listed=True)


def post(client, table, route, headers=None, **form):
    return client.post(f"/tables/{table.pk}/{route}/", form, headers=headers, follow=True)


def call(client, table, route, **body):
    return client.post(f"/api/tables/{table.pk}/{route}/", body, "application/json")


def taken(table):
    return [sitter.seat for sitter in read_table(table.pk, None).players]


def key_of(table, seat):
    return table.seats.get(number=seat).pk


def test_the_host_is_whoever_has_sat_longest(shared, ada, bob):
    seating.join(shared.pk, bob, seat=4)
    seating.join(shared.pk, PlayerFactory(), seat=2)
    assert read_table(shared.pk, ada).you.is_host
    seating.leave(shared.pk, ada)
    view = seating.join(shared.pk, ada)
    assert [sitter.seat for sitter in view.players if sitter.is_host] == [4]
    assert not view.you.is_host


@pytest.mark.parametrize(("wanted", "given"), [("3", 3), ("1", 2), ("9", 2), ("", 2), ("²", 2)])
def test_a_visitor_gets_the_seat_they_tap_or_else_any(client, shared, wanted, given):
    post(client, shared, "join", seat=wanted)
    assert taken(shared) == [1, given]


def test_the_felts_buttons_are_answered_as_a_move_is(shared, as_ada, as_bob):
    for _ in range(2):
        live = post(as_ada, shared, "add-computer", HTMX | {"X-Live": "1"}, seat=3)
    assert (live.status_code, live["X-Version"]) == (204, str(Table.objects.get().version))
    assert "Computer" in post(as_ada, shared, "add-computer", HTMX).text
    assert taken(shared) == [1, 2, 3]
    assert post(as_ada, shared, "remove-computer", seat=2).redirect_chain
    assert "which seat" in post(as_ada, shared, "remove-computer", HTMX, seat="x").text
    assert "no seat at this table" in post(as_bob, shared, "remove-computer", HTMX, seat=3).text
    assert taken(shared) == [1, 3]


def test_the_dialog_gives_its_powers_to_the_host_alone(shared, as_ada, as_bob):
    post(as_bob, shared, "join")
    reply = post(as_ada, shared, "players", HTMX, add_computer=3)
    assert reply["HX-Trigger"] == "table:stale"
    powers = ('name="remove"', 'name="remove_computer"', 'name="add_computer"', 'name="entry"')
    assert all(power in reply.text for power in powers)
    refused = post(as_bob, shared, "players", remove=key_of(shared, 1))
    assert "host can do that" in refused.text
    assert not any(power in refused.text for power in powers)
    assert "remove yourself" in post(as_ada, shared, "players", remove=key_of(shared, 1)).text
    assert "is one of open" in post(as_ada, shared, "players", entry="ajar").text
    post(as_ada, shared, "players", remove_computer=3)
    assert taken(shared) == [1, 2]


def test_a_removed_players_hand_is_settled_and_they_are_told(
    shared, ada, bob, as_ada, as_bob, stack
):
    stack("TS 9S 9D TH KH 8C")
    seating.join(shared.pk, bob)
    play.bet(shared.pk, bob, dollars(100))
    play_round(shared, ada, "stand")
    post(as_ada, shared, "players", remove=key_of(shared, 2))
    assert balance_of(bob) == dollars(5100)
    for page in ("/", shared.get_absolute_url()):
        assert "The host removed you" in as_bob.get(page).text
    assert audit() == []


def test_an_account_that_was_removed_cannot_sit_from_anywhere(shared, ada, bob, as_bob):
    seating.join(shared.pk, bob)
    hosting.remove_player(shared.pk, ada, key_of(shared, 2))
    reply = call(with_token(bob), shared, "join")
    assert (reply.status_code, reply.json()["error"]) == (403, "forbidden")
    assert "removed you" in reply.json()["detail"]
    assert "The host removed you" in as_bob.get("/").text
    assert read_lobby(bob).listed_tables == []


def test_a_late_removal_cannot_hit_a_newcomer(shared, bob, as_ada):
    seating.join(shared.pk, bob)
    key = key_of(shared, 2)
    for _ in range(2):
        post(as_ada, shared, "players", remove=key)
        seating.join(shared.pk, PlayerFactory())
    assert taken(shared) == [1, 2, 3]


def test_a_removed_browser_stays_out_whoever_it_signs_in_as(client, shared, ada, bob):
    def is_refused():
        return "used this browser" in post(client, shared, "join").text and taken(shared) == [1]

    client.post(f"/tables/{shared.pk}/join/")
    hosting.remove_player(shared.pk, ada, key_of(shared, 2))
    client.post("/account/sign-out/", follow=True)
    assert is_refused()
    assert Player.objects.filter(is_guest=True).count() == 1
    client.post("/play/las-vegas/")
    assert Player.objects.filter(is_guest=True).count() == 2
    assert is_refused()
    client.post("/account/sign-in/", {"username": "bob", "password": PASSWORD}, follow=True)
    assert client.get("/api/me/").json()["name"] == "bob"
    assert is_refused()
    assert call(client, shared, "join").status_code == 403

    other = TableFactory(player=ada, seats=2)
    assert call(client, other, "join").status_code == 200
    assert call(with_token(bob), shared, "join").status_code == 200


def test_a_browser_that_only_opened_the_seat_is_known_to_pushes_too(shared, ada, bob, as_bob):
    seating.join(shared.pk, bob)
    cookie = as_bob.get(shared.get_absolute_url()).cookies[SEATS_COOKIE]
    hosting.remove_player(shared.pk, ada, key_of(shared, 2))
    assert pushes.admit(shared.pk, f"{cookie.key}={cookie.value}").browser_removed
    assert not pushes.admit(shared.pk, f"{cookie.key}=é{cookie.value}").browser_removed
    with patch.object(pushes, "render_controls", lambda *_, watcher: f"[{watcher.barred}]"):
        stranger, removed = pushes.read(shared.pk, [None, None], removed_browsers=[1]).controls
    assert (stranger, "used this browser" in removed) == ("[]", True)


def test_a_locked_table_leaves_the_lobby_and_makes_no_guest(client, shared, bob, as_ada):
    post(as_ada, shared, "players", entry="locked")
    assert read_lobby(None).listed_tables == []
    assert "locked this table" in post(client, shared, "join").text
    assert not Player.objects.filter(is_guest=True).exists()
    reply = call(with_token(bob), shared, "join")
    assert (reply.status_code, "locked" in reply.json()["detail"]) == (403, True)
    assert call(as_ada, shared, "join").status_code == 200
    post(as_ada, shared, "players", entry="open")
    post(client, shared, "join")
    assert taken(shared) == [1, 2]


def test_a_table_for_registered_players_turns_guests_away(client, shared, as_ada, as_bob):
    assert call(as_ada, shared, "entry", entry="registered").json()["entry"] == "registered"
    assert "Sign up or sign in" in post(client, shared, "join").text
    token = client.post("/api/players/").json()["token"]
    guest = Client(headers={"Authorization": f"Token {token}"})
    assert call(guest, shared, "join").status_code == 403
    assert call(as_bob, shared, "join").status_code == 200


def test_the_api_opens_a_table_with_computers_and_has_the_hosts_powers(ada, bob, as_bob, stack):
    bot = with_token(ada)
    refused = bot.post("/api/tables/", {"casino": "las-vegas", "seats": 3, "computers": 3})
    assert refused.status_code == 400
    assert "leaves 2 of the table's 3" in refused.json()["fields"]["computers"][0]
    opened = bot.post("/api/tables/", {"casino": "las-vegas", "seats": 3, "computers": 2}).json()
    assert [sitter["computer"] for sitter in opened["players"]] == [False, True, True]
    table = Table.objects.get()
    key = call(as_bob, table, "join").json()["players"][2]["key"]
    assert call(as_bob, table, "remove-computer", seat=2).status_code == 403
    call(bot, table, "remove", key=key)
    call(bot, table, "remove-computer", seat=2)
    call(bot, table, "add-computer", seat=3)
    stack("TS 9S 9D TH KH 8C")
    seats = call(bot, table, "bet", amount=5000).json()["round"]["seats"]
    assert [(each["seat"], each["bot"], each["computer"]) for each in seats] == [
        (1, True, False),
        (3, False, True),
    ]
    assert call(bot, table, "add-computer").json()["error"] == "illegal_action"


def test_a_table_for_registered_players_offers_a_sign_in_that_leads_back(ada, client):
    table = TableFactory(player=ada, seats=2)
    address = table.get_absolute_url()
    for entry, is_offered in (("registered", True), ("locked", False)):
        hosting.set_entry(table.pk, ada, entry)
        page = client.get(address).text
        assert (f'href="/account/sign-in/?next={address}"' in page) == is_offered
        assert re.search(r"(sit down|is unlocked)\. <a ", page)
