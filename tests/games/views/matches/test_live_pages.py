import pytest

from games.services.matches import ending, entering, hosting
from tests.matches import bet_and_stand, game_at, table_match, table_of

from .pages import open_page, page_of, words_on


def test_a_poll_costs_little_until_somebody_joins(ada, bob, as_ada, django_assert_max_num_queries):
    match = hosting.open_table_match(ada, game_at())
    poll = open_page(as_ada, match)
    with django_assert_max_num_queries(3):
        assert poll().status_code == 204
    entering.join(match.pk, bob)
    assert "2 of 5 seats taken" in words_on(poll())


@pytest.mark.parametrize("open_match", [hosting.open_table_match, hosting.open_duplicate_match])
def test_the_start_takes_entrants_to_their_tables(ada, bob, as_bob, client, open_match):
    match = open_match(ada, game_at())
    entering.join(match.pk, bob)
    entrants_poll = open_page(as_bob, match)
    onlookers_poll = open_page(client, match)
    hosting.start(match.pk, ada)
    assert entrants_poll()["HX-Redirect"] == table_of(match, bob).get_absolute_url()
    assert onlookers_poll()["HX-Refresh"] == "true"


def test_in_a_crowd_only_the_host_follows_arrivals(ada, bob, staff, as_ada, as_bob, monkeypatch):
    monkeypatch.setattr("games.display.matches.room.CROWD", 1)
    match = hosting.open_duplicate_match(ada, game_at())
    entering.join(match.pk, bob)
    hosts_poll = open_page(as_ada, match)
    entrants_poll = open_page(as_bob, match)
    entering.join(match.pk, staff)
    assert "3 players in" in words_on(hosts_poll())
    assert entrants_poll().status_code == 204
    hosting.start(match.pk, ada)
    assert entrants_poll()["HX-Redirect"] == table_of(match, bob).get_absolute_url()


def test_a_poll_leaves_a_message_for_the_next_page(ada, bob, as_bob):
    match = hosting.open_table_match(ada, game_at())
    entering.join(match.pk, bob)
    poll = open_page(as_bob, match)
    as_bob.post(f"/matches/{match.pk}/withdraw/")
    poll()
    assert "You have withdrawn" in page_of(as_bob, match)


@pytest.mark.parametrize("open_match", [hosting.open_table_match, hosting.open_duplicate_match])
def test_those_who_wait_hear_that_it_was_called_off(ada, bob, as_bob, open_match):
    match = open_match(ada, game_at())
    entering.join(match.pk, bob)
    poll = open_page(as_bob, match)
    ending.finish(match.pk, ada)
    assert poll()["HX-Refresh"] == "true"
    assert "was called off" in page_of(as_bob, match)


def test_a_running_match_offers_each_their_own_way_on(ada, bob, as_ada, as_bob, client, stack):
    stack("TS TH 9C TD 8H TC")
    match = table_match(ada, bob)
    bet_and_stand(match, {ada: 100, bob: 50})
    latecomers = page_of(client, match)
    assert "Round 2 of 20" in latecomers
    assert "nobody else can join it. You can watch. Watch" in latecomers
    assert "1 a ada Host $1,100 +$100 2 b bob $950 −$50" in latecomers
    assert "Back to your seat Standings" in page_of(as_bob, match)
    assert "Back to your seat End the match" in page_of(as_ada, match)
