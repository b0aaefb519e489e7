import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Round
from tests.factories import TableFactory, play_round

LIST = "/admin/games/round/"


@pytest.fixture
def rounds(ada, bob, table, stack):
    stack("8S 9H 8H TC 6S KH AD", "AS 9H KD 7C")
    split = play_round(table, ada, "split hit stand").round.id
    natural = play_round(TableFactory(player=bob, casino="classic"), bob).round.id
    return {"split": split, "natural": natural, "vegas": table.casino_id}


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", ["natural", "split"]),
        ("q=AD", ["split"]),
        ("q={natural}", ["natural"]),
        ("outcome=bust", ["split"]),
        ("outcome=blackjack", ["natural"]),
        ("outcome=open", []),
        ("player=Bob", ["natural"]),
        ("casino__id__exact={vegas}", ["split"]),
        ("dealt_at__year=2001", []),
    ],
)
def test_search_and_filters(as_staff, rounds, query, expected):
    listed = as_staff.get(f"{LIST}?{query.format(**rounds)}").context["cl"].result_list
    assert [row.pk for row in listed] == [rounds[name] for name in expected]


def test_a_rounds_page_draws_the_cards_and_lists_the_actions_in_order(as_staff, rounds):
    page = as_staff.get(f"{LIST}{rounds['split']}/change/").text
    assert "#card-KH" in page
    assert page.index("<td>Split") < page.index("<td>Hit") < page.index("<td>Stand")


def test_history_is_read_only(as_staff, rounds):
    for path in ("add/", f"{rounds['split']}/change/", f"{rounds['split']}/delete/"):
        assert as_staff.post(LIST + path, {"post": "yes"}).status_code == 403
    assert Round.objects.count() == 2


def test_players_cannot_open_it(as_ada):
    assert as_ada.get(LIST).status_code == 302


def test_the_query_count_does_not_grow_with_the_rows(as_staff, rounds, stack):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert as_staff.get(LIST).status_code == 200
        return len(captured)

    before = queries()
    stack(*["AS 9H KD 7C"] * 10)
    for table in TableFactory.create_batch(10):
        play_round(table, table.seats.get().player)
    assert queries() == before
