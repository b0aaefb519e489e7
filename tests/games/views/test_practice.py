"""The practice table's pages: setting it up, being asked, and the grades that are kept."""

import re
from dataclasses import replace
from html import unescape
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine.bet_limits import BetLimits
from games.engine.errors import IllegalAction
from games.live import pushes
from games.models import Player, Practice, PracticeShoe, Table
from games.selectors.practice.progress import practice_table_of
from games.services import coach
from games.services.accounts import delete_account
from games.services.errors import Forbidden
from games.services.practice import practice_shoes
from games.services.practice.practice_table import sit_down
from games.services.table import hosting, play, questions, seating
from games.views.learn.practice import setup
from tests.factories import TableFactory
from tests.notation import dollars
from tests.practice import Counter, choose_game, game_with

PAGE = "/learn/practice/"
HTMX = {"HX-Request": "true"}
PLUS_ONE = "9S 9H 5S 8H "
SETTINGS = {
    "count": "hi-lo",
    "computers": 0,
    "unit": "50",
    "ramp": "1,2,4,8",
    "indices": 20,
    "pace": "quick",
    "asks_every": 3,
}


def text_of(response):
    return unescape(response.content.decode())


def answer(client, counter, count, round_id=None):
    form = {"count": count, "round": round_id or counter.table.round.id}
    return text_of(client.post(f"{PAGE}tables/{counter.id}/count/", form, headers=HTMX))


@pytest.fixture
def asked(ada, stack):
    stack(PLUS_ONE * 3)
    counter = Counter(ada, asks_every=1)
    counter.play()
    return counter


def test_a_visitor_becomes_a_guest_only_by_sitting_down(client, db):
    assert 'value="1,2,4,8,12"' in text_of(client.get(PAGE))
    client.post(PAGE, SETTINGS | {"ramp": "0,1"})
    assert not Player.objects.exists()
    page = client.post(PAGE, SETTINGS | {"computers": 3}, follow=True)
    assert page.request["PATH_INFO"] == Table.objects.get().get_absolute_url()
    assert text_of(page).count("seat--computer") == 3


def test_the_table_has_its_indices_worked_out_before_they_are_needed(as_ada, ada, monkeypatch):
    wanted = []
    monkeypatch.setattr(setup, "indices_for", lambda rules, system: wanted.append(system.key))
    page = text_of(as_ada.post(PAGE, SETTINGS | {"count": "zen"}, follow=True))
    assert wanted == []
    as_ada.get(re.search('data-indices="(.*?)"', page)[1])
    assert wanted == ["zen"]


def test_settings_are_remembered_and_a_plan_overrides_them(as_ada, ada):
    as_ada.post(PAGE, SETTINGS | {"hides_totals": "on", "ramp": "1, 3"})
    assert re.search(r'value="1,3".*id_hides_totals" checked', text_of(as_ada.get(PAGE)), re.S)
    planned = text_of(as_ada.get(PAGE, {"ramp": "1,5", "unit": "20", "count": "zen"}))
    for sign in ('value="1,5"', 'value="20"', 'value="zen" selected', 'id_hides_totals" checked'):
        assert sign in planned


@pytest.mark.parametrize(
    ("rules", "typed", "message"),
    [
        ({"casino": "classic"}, {}, "played without stakes"),
        ({"penetration": 0}, {}, "shuffled before every round"),
        ({"decks": 1, "penetration": 0.1}, {}, "shuffled after about one round"),
        ({"decks": 1, "max_hands": 4}, {"computers": 2}, "Choose up to 1."),
        ({"limits": BetLimits(dollars(6000), None)}, {}, "is $6,000, and you have $5,000"),
        ({"limits": BetLimits(dollars(50), dollars(300))}, {}, "top bet is $400, and the maximum"),
        ({}, {"unit": "10"}, "lowest bet is $10, and the minimum"),
        ({}, {"unit": "1000"}, "top bet is $8,000, and you have $5,000"),
        ({}, {"ramp": "0,1,2"}, "cannot sit a round out"),
        ({}, {"ramp": "1,<b>"}, "is not one"),
    ],
)
def test_what_cannot_be_practised_is_explained(as_ada, ada, rules, typed, message):
    choose_game(ada, game_with(**rules))
    page = as_ada.post(PAGE, SETTINGS | typed)
    assert message in text_of(page)
    assert b"1,<b>" not in page.content
    assert not Table.objects.exists()


def test_the_first_ramp_offered_fits_the_wallet(as_ada, ada):
    choose_game(ada, game_with("dubai"))
    page = text_of(as_ada.get(PAGE))
    assert 'value="1,2,4,8,10"' in page
    assert "errorlist" not in page


def test_a_new_pace_keeps_the_shoe_and_a_new_ramp_does_not(as_ada, ada, asked):
    as_ada.post(PAGE, SETTINGS | {"pace": "slow"})
    assert asked.table.practice.is_asking
    assert 'data-pace="slow"' in text_of(as_ada.get(f"/tables/{asked.id}/"))
    as_ada.post(PAGE, SETTINGS | {"ramp": "1,3"})
    assert asked.table.closed
    assert practice_table_of(ada).practice.setup.bets == (dollars(50), dollars(150))


def test_a_new_ramp_does_not_give_up_a_hand_in_play(as_ada, ada, stack):
    stack(PLUS_ONE)
    counter = Counter(ada)
    play.bet(counter.id, ada, dollars(50))
    assert "in the middle of a round" in text_of(as_ada.post(PAGE, SETTINGS | {"ramp": "1,3"}))
    assert counter.table.you.in_round


def test_nobody_else_sits_down_and_no_clock_runs(ada, bob, as_bob, stack):
    stack("9S 9C 9H 5S 9D 8H")
    counter = Counter(ada, computers=1, asks_every=1)
    assert play.bet(counter.id, ada, dollars(50)).view().deadline is None
    with pytest.raises(Forbidden, match="practice table"):
        seating.join(counter.id, bob)
    with pytest.raises(IllegalAction, match="chosen when it is set up"):
        hosting.set_entry(counter.id, ada, "open")
    assert "nobody else can sit down" in text_of(as_bob.get(f"/tables/{counter.id}/"))


def test_play_never_opens_the_practice_table(ada):
    counter = Counter(ada)
    assert seating.solo_table(ada, game_with()).pk != counter.id


@pytest.mark.parametrize("hides", [True, False])
def test_what_is_hidden_is_not_sent_and_each_card_is_still_told(as_ada, ada, stack, hides):
    stack(PLUS_ONE)
    counter = Counter(ada, hides_totals=hides, hides_cards_left=hides)
    counter.play()
    for screen in (text_of(as_ada.get(f"/tables/{counter.id}/")), pushes.read(counter.id, []).felt):
        assert "the 5 of spades" in screen
        for sign in ('class="total"', "spades: 14", "on 14", "hearts: 17", ">308<"):
            assert (sign in screen) is not hides


def test_the_coach_and_the_count_are_off(as_ada, ada, stack):
    stack(PLUS_ONE)
    coach.choose(ada, "before", shows_count=True)
    counter = Counter(ada)
    assert not play.bet(counter.id, ada, dollars(50)).view().you.hinted
    page = text_of(as_ada.get(f"/tables/{counter.id}/"))
    assert not re.search("Running count|True count|Best:|Hints begin", page)


def test_questions_come_by_chance_and_always_at_the_end(ada, stack, monkeypatch):
    chance = Random(1)
    monkeypatch.setattr(questions, "SystemRandom", lambda: chance)
    stack(PLUS_ONE * 20)
    counter = Counter(ada, game_with(penetration=0.25), asks_every=2)
    was_asked = ""
    while not counter.table.practice.is_over:
        counter.play()
        was_asked += "y" if counter.table.practice.is_asking else "n"
        if was_asked.endswith("y"):
            counter.answer()
    assert (len(was_asked), was_asked[-1]) == (20, "y")
    assert "yy" in was_asked
    assert "nn" in was_asked
    with pytest.raises(IllegalAction, match="graded first"):
        counter.play()
    assert counter.finish().is_whole
    assert Practice.objects.get().bests["count"] == (was_asked.count("y"),) * 2


def test_no_bet_is_taken_until_the_count_is_given(as_ada, asked):
    with pytest.raises(IllegalAction, match="running count first"):
        asked.play()
    assert "Right: the count is +1." in answer(as_ada, asked, " +1 ")
    asked.play()


def test_an_answer_sent_twice_counts_once_and_cannot_be_bettered(as_ada, asked):
    first_round = asked.table.round.id
    for _ in range(2):
        assert "You said −2, but the count is +1." in answer(as_ada, asked, "−2")
    assert "already been answered" in answer(as_ada, asked, "1")
    asked.play()
    answer(as_ada, asked, "2", first_round)
    assert asked.table.practice.answers == ((first_round, -2),)
    assert asked.table.practice.is_asking


def test_what_is_not_a_count_stays_in_the_box(as_ada, asked):
    reply = answer(as_ada, asked, "one")
    assert "is not a count" in reply
    assert 'value="one"' in reply
    assert asked.table.practice.is_asking


def test_a_count_that_no_system_could_reach_is_refused(as_ada, asked):
    assert "whole or ends in a half" in answer(as_ada, asked, "0.3")


def test_a_new_pace_does_not_undo_a_change_of_system(ada, asked):
    coach.choose(ada, ada.coach, shows_count=False, count_system="halves")
    table = practice_table_of(ada)
    sit_down(ada, table.game, replace(table.practice.setup, pace="slow"))
    ada.refresh_from_db()
    assert ada.count_system == "halves"


def test_only_its_player_answers_or_reads_a_report(as_bob, asked):
    assert "no seat" in answer(as_bob, asked, "1")
    asked.finish()
    page = as_bob.get(PracticeShoe.objects.get().get_absolute_url(), follow=True)
    assert "You have no report of that shoe" in text_of(page)


def test_a_retired_shoe_is_graded_once_and_sets_no_best(as_ada, ada, asked):
    shoe = asked.table.round.shoe
    grade = f"{PAGE}tables/{asked.id}/grade/"
    play.retire_shoe(asked.id, ada)
    assert "not waiting to be graded" in text_of(as_ada.post(grade, {"shoe": shoe}, follow=True))
    asked.answer()
    for _ in range(2):
        assert "ended early" in text_of(as_ada.post(grade, {"shoe": shoe}, follow=True))
    assert PracticeShoe.objects.get().scores["count"] == (1, 1)
    assert Practice.objects.get().bests["count"] == (0, 0)


def test_the_shoes_review_shows_what_the_spread_earned(as_ada, ada, stack):
    stack(PLUS_ONE * 2)
    counter = Counter(ada)
    counter.play()
    counter.play(bet=1050)
    spread = counter.finish().earnings.spread
    page = text_of(as_ada.get("/review/", {"shoe": counter.table.round.shoe}))
    assert re.search(rf"your bet spread earned about .*−\${-spread / 100:.2f}", page)


def test_only_the_latest_shoes_are_kept_and_none_outlasts_the_account(
    as_ada, ada, stack, monkeypatch
):
    monkeypatch.setattr(practice_shoes, "SHOES_KEPT", 2)
    stack(*[PLUS_ONE] * 3)
    counter = Counter(ada)
    for off_by in (0, 1, 0):
        counter.play()
        counter.finish(off_by)
    assert [each.scores["count"].right for each in PracticeShoe.objects.order_by("pk")] == [0, 1]
    assert '<polyline points="0,100.0 100,0.0"/>' in text_of(as_ada.get(PAGE))
    delete_account(ada)
    assert not PracticeShoe.objects.exists()
    assert counter.row.practice is None


def test_a_move_at_a_practice_table_takes_no_more_queries(ada, bob, stack):
    def queries(table_id, player):
        stack("AS 9H KS 8H")
        with CaptureQueriesContext(connection) as captured:
            play.bet(table_id, player, dollars(50))
        return len(captured)

    ordinary = queries(TableFactory(player=bob).pk, bob)
    assert queries(Counter(ada, asks_every=1).id, ada) <= ordinary
