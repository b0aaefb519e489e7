import pytest

from games.engine.bet_limits import BetLimits
from games.engine.rules import Rules
from games.models import Player, Table
from games.selectors.coach.books import is_ready
from games.services.table import seating
from tests.conftest import with_token
from tests.factories import TableFactory

DEFAULTS = {name: value for name, value in Rules().as_dict().items() if value is not False}


def test_a_host_sets_the_seats_and_any_rule(client, db):
    client.post("/host/dubai/", DEFAULTS | {"seats": 3, "listed": "on", "surrender": "on"})
    table = Table.objects.get()
    assert (table.seat_count, table.listed, table.rules) == (3, True, Rules(surrender=True))


def test_the_casinos_own_rules_are_not_custom(client, db):
    client.post("/host/dubai/", DEFAULTS | {"seats": 1})
    assert Table.objects.get().custom_rules is None


def test_a_form_from_before_the_new_rules_and_limits_means_what_it_did(client, db):
    old_form = {name: value for name, value in DEFAULTS.items() if name != "hole_card"}
    client.post("/host/single-deck/", old_form | {"seats": 2})
    table = Table.objects.get()
    assert (table.rules, table.limits) == (Rules(), BetLimits(1000, 100_000))


@pytest.mark.parametrize(("typed", "max_bet"), [("$1,000", 100_000), ("", None)])
def test_a_host_sets_the_limits(client, db, typed, max_bet):
    client.post("/host/single-deck/", DEFAULTS | {"seats": 2, "min_bet": "1", "max_bet": typed})
    assert Table.objects.get().limits == BetLimits(100, max_bet)


def test_a_solo_table_is_never_listed(client, db):
    client.post("/host/dubai/", DEFAULTS | {"seats": 1, "listed": "on"})
    assert not Table.objects.get().listed


def test_rules_that_could_empty_the_shoe_are_refused(client, db):
    page = client.post("/host/dubai/", DEFAULTS | {"seats": 5, "decks": 1, "max_hands": 4}).text
    assert "could run out with 5 seats" in page
    assert not Table.objects.exists()


def test_the_lobby_lists_tables_with_free_seats(client, ada, bob):
    listed = TableFactory(player=ada, seats=2, listed=True)
    private = TableFactory(player=ada, seats=5)
    page = client.get("/").text
    assert ("1 of 2 seats free" in page, listed.pk in page, private.pk in page) == (
        True,
        True,
        False,
    )
    seating.join(listed.pk, bob)
    assert listed.pk not in client.get("/").text


def test_watching_makes_no_guest_and_a_full_table_says_so(client, ada, bob, table):
    assert "You are watching" in client.get(f"/tables/{table.pk}/").text
    assert Player.objects.count() == 2
    assert "Every seat is taken" in client.post(f"/tables/{table.pk}/join/", follow=True).text
    refused = with_token(bob).post(f"/api/tables/{table.pk}/join/")
    assert (refused.status_code, refused.json()["error"]) == (409, "table_full")
    assert refused.json()["table"]["you"] is None


def test_a_refused_form_computes_no_book_for_its_rules(client, db):
    rules = {"decks": 5, "max_hands": 3, "double_on": "9-11"}
    page = client.post("/host/dubai/", DEFAULTS | rules | {"seats": 99}).text
    assert "99 is not one of the available choices" in page
    assert not is_ready(Rules(**rules))


def test_a_guest_hosts_with_a_nickname_and_computers_in_one_step(client, db):
    client.post("/host/dubai/", DEFAULTS | {"seats": 4, "computers": 2, "nickname": " Zoë "})
    host, *computers = Table.objects.get().seats.all()
    assert host.player.nickname == "Zoë"
    assert [seat.player for seat in computers] == [None, None]
    assert 'name="nickname" value="Zoë"' in client.get("/host/").text


@pytest.mark.parametrize(
    ("answers", "field"),
    [({"nickname": "Dealer"}, "nickname"), ({"nickname": "Zoë", "computers": 3}, "computers")],
)
def test_a_refused_host_keeps_what_was_typed_and_makes_no_guest(client, db, answers, field):
    page = client.post("/host/dubai/", DEFAULTS | {"seats": 3} | answers)
    assert list(page.context["form"].errors) == [field]
    assert f'value="{answers["nickname"]}"' in page.text
    assert not Player.objects.exists()


def test_a_registered_host_is_not_asked_for_a_nickname(as_ada):
    assert 'name="nickname"' not in as_ada.get("/host/").text
