import re

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from games.display import coaching
from games.models import Table
from games.selectors.coach.books import book_for
from games.selectors.lobby import LISTED_TABLES
from games.selectors.my_game import game_of
from games.services.table import seating
from tests.conftest import signed_in
from tests.factories import PlayerFactory, TableFactory, play_round


def test_the_five_casinos_and_their_limits(client, db):
    page = client.get("/").text
    for name in ("Classic", "Single Deck", "Las Vegas", "Monte Carlo", "Dubai"):
        assert f"Play {name}" in page
    for limits in ("No stakes", "$10 to $1,000", "$50 and up", "$200 and up", "$500 and up"):
        assert limits in page


def test_the_real_world_games_stand_apart(client, db):
    above, below = client.get("/").text.split("Real-world rules")
    for name in ("Vegas Strip", "Strip 6:5", "Double Deck", "Atlantic City", "European"):
        assert f"Play {name}" in below
        assert f"Play {name}" not in above
    assert "Play Dubai" not in below


def test_it_waits_for_no_book_but_that_of_my_game(client, db, monkeypatch):
    asked = []

    def noting(rules):
        asked.append(rules)
        return book_for(rules)

    monkeypatch.setattr(coaching, "book_for", noting)
    assert "House edge 0.46%" in client.get("/").text
    assert asked == [game_of(None).rules]


def test_it_offers_an_open_round_and_says_why_a_casino_is_out_of_reach(as_ada, ada, table, stack):
    stack("2S KH 3D 8C")
    play_round(table, ada, bet=4700)
    page = as_ada.get("/").text
    assert f'href="/tables/{table.pk}/">Resume' in page
    assert "the minimum bet is $500 and you have $300" in page
    assert "Play Dubai" not in page
    assert "Play Monte Carlo" in page


def companies(client):
    lines = re.findall('open-table__players">(.*?)</p>', client.get("/").text)
    return [strip_tags(line) for line in lines]


def test_a_table_names_its_players_as_text(client, as_bob, ada, bob):
    table = TableFactory(player=ada, seats=5, listed=True, computers=1)
    seating.join(table.pk, PlayerFactory(is_guest=True, nickname="<i>Zoë"))
    seating.join(table.pk, PlayerFactory(is_guest=True))
    assert companies(client) == ["ada, &lt;i&gt;Zoë, Guest 4 and 1 computer"]
    seating.join(table.pk, bob)
    TableFactory(player=bob, seats=2)
    assert companies(as_bob) == ["Just you", "You, ada, &lt;i&gt;Zoë, Guest 4 and 1 computer"]


def test_more_tables_take_no_more_queries(as_ada, ada, bob):
    counts = []
    for _ in range(3):
        TableFactory(player=bob, seats=3, listed=True, computers=1)
        TableFactory(player=ada, seats=3)
        with CaptureQueriesContext(connection) as queries:
            as_ada.get("/")
        counts.append(len(queries))
    assert counts[2] == counts[1] <= counts[0]


def test_sitting_down_takes_one_click_unless_a_name_or_an_account_is_needed(client, as_bob, ada):
    table = TableFactory(player=ada, seats=2, listed=True)
    guest = signed_in(PlayerFactory(is_guest=True, nickname="Zoë"))
    assert f'href="/tables/{table.pk}/#nickname">Sit down' in client.get("/").text
    assert ">Sit down</button>" in guest.get("/").text
    Table.objects.update(entry=Table.Entry.REGISTERED)
    assert "Sit down" not in guest.get("/").text
    assert "For registered players" in guest.get("/").text
    assert ">Sit down</button>" in as_bob.get("/").text


def test_a_full_list_of_tables_adds_little_to_a_first_visit(client, ada, bob):
    for number in range(LISTED_TABLES):
        TableFactory(player=[ada, bob][number % 2], seats=5, listed=True)
    assert len(client.get("/", headers={"Accept-Encoding": "gzip"}).content) < 6000
