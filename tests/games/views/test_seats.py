from games.engine.rules import Rules
from games.models import Player, Table
from games.services import seating
from tests.conftest import with_token
from tests.factories import TableFactory

DEFAULTS = {name: value for name, value in Rules().as_dict().items() if value is not False}


def test_a_host_sets_the_seats_and_any_rule(client, db):
    client.post("/host/dubai/", DEFAULTS | {"seats": 3, "listed": "on", "surrender": "on"})
    table = Table.objects.get()
    assert (table.seat_count, table.listed, table.next_rules) == (3, True, Rules(surrender=True))


def test_the_casinos_own_rules_are_not_custom(client, db):
    client.post("/host/dubai/", DEFAULTS | {"seats": 1})
    assert Table.objects.get().custom_rules is None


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
