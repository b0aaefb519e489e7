"""Finding, closing and unlisting tables."""

import pytest
from django.contrib.admin.models import LogEntry
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Table
from games.selectors.wallet import balance_of
from games.services.nicknames import set_nickname
from games.services.table import notices, play, seating
from tests.conftest import signed_in
from tests.factories import PlayerFactory, TableFactory, clerk_with
from tests.forms import Browser
from tests.notation import dollars

LIST = "/admin/games/table/"


@pytest.fixture
def shared(ada, bob):
    table = TableFactory(player=ada, seats=4, listed=True)
    seating.join(table.pk, bob)
    return table


def address(verb, *tables):
    return f"{LIST}{verb}/?tables={','.join(table.pk for table in tables)}"


def found(client, query):
    return set(client.get(f"{LIST}?{query}").context["cl"].result_list)


def test_tables_are_found_by_id_name_state_and_kind(as_staff, ada, bob, shared, table):
    closed = TableFactory(seats=2)
    seating.leave(closed.pk, closed.seats.get().player)
    set_nickname(bob, "Rude <b>")
    assert found(as_staff, f"q=http://site/tables/{table.pk}/") == {table}
    assert found(as_staff, "q=rude") == {shared}
    assert found(as_staff, "state=open") == {shared, table}
    assert found(as_staff, "state=closed") == {closed}
    assert (
        found(as_staff, "state=open&kind=shared") == found(as_staff, "listed__exact=1") == {shared}
    )
    assert found(as_staff, "kind=nonsense") == set()
    for page in (LIST, f"{LIST}{shared.pk}/change/", address("close", shared)):
        assert "bob</a> “<bdi>Rude &lt;b&gt;</bdi>”" in as_staff.get(page).text


def test_the_list_takes_as_many_queries_however_long_it_is(as_staff, shared):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            as_staff.get(LIST)
        return len(captured)

    queries()
    before = queries()
    TableFactory.create_batch(3, seats=3, computers=1, casino="classic")
    assert queries() == before


def test_closing_returns_an_undealt_bet_and_tells_everyone(as_staff, as_ada, as_bob, ada, shared):
    play.bet(shared.pk, ada, dollars(100))
    assert "Close 1 table?" in as_staff.get(address("close", shared)).text
    assert shared.seats.count() == 2
    assert "Closed 1 table." in as_staff.post(address("close", shared), follow=True).text
    shared.refresh_from_db()
    assert shared.closed_at
    assert not shared.seats.exists()
    assert balance_of(ada) == dollars(5000)
    for page in ("/", shared.get_absolute_url()):
        told = "Staff closed your table at Las Vegas."
        assert f"{told} Your $100 bet was returned." in as_ada.get(page).text
        assert told in as_bob.get(page).text


def test_closing_in_mid_round_stands_pays_and_reveals_the_shoe(as_staff, as_ada, ada, stack):
    stack("TS 5C 9H TD 6C 9C TH")
    table = TableFactory(player=ada, seats=3, computers=1)
    play.bet(table.pk, ada, dollars(100))
    as_staff.post(address("close", table))
    assert balance_of(ada) == dollars(5100)
    assert table.shoes.get().retired_at
    assert not table.bets.filter(net=None).exists()
    assert "Your last hand there won $100." in as_ada.get("/").text


@pytest.mark.parametrize("verb", ["close", "unlist"])
def test_it_is_pushed_and_logged_once(transactional_db, staff, shared, verb, monkeypatch):
    pushed = []
    monkeypatch.setattr(notices, "listeners", [lambda state: pushed.append(state.table.pk)])
    monkeypatch.setattr(notices, "_notify_every_process", pushed.append)
    boss = Browser(staff)
    page = address(verb, shared)
    form = boss.form(page)
    for _ in range(2):
        assert "ed 1 table." in boss.post(page, form, follow=True).text
    assert "1 table was already" in boss.post(page, boss.form(page), follow=True).text
    entry = LogEntry.objects.get()
    assert (entry.user, entry.get_edited_object()) == (staff, shared)
    assert pushed == [shared.pk]


def test_an_unlisted_table_leaves_the_lobby_and_plays_on(as_staff, client, shared):
    assert shared.pk in client.get("/").text
    as_staff.post(address("unlist", shared))
    assert shared.pk not in client.get("/").text + client.get("/api/tables/").text
    assert shared.seats.count() == 2
    assert "Take a seat" in client.get(shared.get_absolute_url()).text


def test_an_action_asks_first_and_comes_back_to_the_same_list(as_staff, shared, table):
    spared = TableFactory()
    form = {"action": "close", "_selected_action": [shared.pk, table.pk]}
    asked = as_staff.post(f"{LIST}?state=open", form)
    assert not Table.objects.exclude(closed_at=None).exists()
    done = as_staff.post(asked.url)
    assert done.url == f"{LIST}?state=open"
    assert list(Table.objects.filter(closed_at=None)) == [spared]


def test_too_many_at_once_are_refused(as_staff, shared, table, monkeypatch):
    monkeypatch.setattr("games.admin.tables.MOST_AT_ONCE", 1)
    form = {"action": "close", "_selected_action": table.pk, "select_across": 1}
    for path, values in ((LIST, form), (address("close", shared, table), {})):
        assert "Nothing was changed" in as_staff.post(path, values, follow=True).text
    assert not Table.objects.exclude(closed_at=None).exists()


def test_an_address_without_a_table_says_so(as_staff):
    assert "That names no table." in as_staff.post(f"{LIST}close/?tables=x", follow=True).text


@pytest.mark.parametrize(("has", "lacks"), [("close", "unlist"), ("unlist", "close")])
def test_each_has_its_own_permission(shared, has, lacks):
    clerk = signed_in(clerk_with("view_table", "change_table", f"{has}_table"))
    for page in (LIST, f"{LIST}{shared.pk}/change/"):
        text = clerk.get(page).text
        assert f">{has.title()} " in text
        assert f">{lacks.title()} " not in text
    assert clerk.post(address(lacks, shared)).status_code == 403
    assert signed_in(PlayerFactory()).post(address(has, shared)).url.startswith("/admin/login/")
    assert not LogEntry.objects.exists()
    assert clerk.post(address(has, shared)).status_code == 302
    assert LogEntry.objects.count() == 1
