"""Whether a round counts, and on which board, is settled before its cards are seen."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.engine.moves import parse_move
from games.models import Bet, Standing, Table
from games.models.totals import ALL_TIME
from games.selectors.audit import audit
from games.services import coach
from games.services.table import play, seating
from tests.conftest import with_token
from tests.factories import TableFactory, play_round

from .test_leaderboards import BLACKJACK, board

SIXTEEN = "TS TH 6D 9C "
COST_OF_STAYING = pytest.approx(0.006278, abs=1e-6)


@pytest.fixture(autouse=True)
def _audited(db):
    yield
    assert audit() == []


def skill(player):
    standing = Standing.objects.filter(player=player, start=ALL_TIME, by_bot=False).first()
    return (standing.decisions, standing.given_up) if standing else (0, 0)


def stay(table, player):
    return play.act(table.pk, player, parse_move("stand")).view()


def test_hints_begin_with_the_next_round(as_ada, ada, table, stack):
    stack(SIXTEEN * 2)
    play_round(table, ada)
    coach.choose(ada, "before", shows_count=False)
    page = as_ada.get(f"/tables/{table.pk}/").text
    assert "Best: Hit" not in page
    assert "Hints begin with the next round" in page
    assert not stay(table, ada).round.actions[0].hinted
    assert skill(ada) == (1, COST_OF_STAYING)

    play_round(table, ada)
    assert "Best: Hit" in as_ada.get(f"/tables/{table.pk}/").text


def test_a_round_dealt_with_hints_stays_off_the_board_when_they_are_turned_off(ada, table, stack):
    stack("2S TH 3D 9C 2D 2C")
    coach.choose(ada, "before", shows_count=False)
    play_round(table, ada, "hit")
    coach.choose(ada, "off", shows_count=False)
    play.act(table.pk, ada, parse_move("hit"))
    assert [made.hinted for made in stay(table, ada).round.actions] == [True, True, True]
    assert skill(ada) == (0, 0)


def let_the_clock_run_out(table, player):
    Table.objects.update(deadline=timezone.now())
    play.play_overdue(table.pk)


def let_the_table_close(table, player):
    Table.objects.update(active_at=timezone.now() - timedelta(8))
    seating.close_idle_tables()


def leave(table, player):
    seating.leave(table.pk, player)


@pytest.mark.parametrize("avoid", [let_the_clock_run_out, let_the_table_close, leave])
def test_a_decision_that_is_avoided_counts_as_staying(ada, bob, stack, avoid):
    stack(SIXTEEN)
    table = TableFactory(player=ada, seats=2)
    play_round(table, ada)
    seating.join(table.pk, bob)
    avoid(table, ada)
    assert skill(ada) == (1, COST_OF_STAYING)


def test_a_hand_left_open_counts_as_a_bet_given_up(as_ada, ada, table, stack, monkeypatch):
    monkeypatch.setattr("scoreboard.leaderboards.MIN_DECISIONS", 1)
    stack("TS TH KD 9C " + SIXTEEN)
    play_round(table, ada, "stand")
    play_round(table, ada)
    assert board(as_ada, board="skill") == [(1, "ada", 0)]
    Bet.objects.filter(net=None).update(played_at=timezone.now() - timedelta(minutes=6))
    assert board(as_ada, board="skill") == [(1, "ada", 100)]
    assert "1 open round counts against you" in as_ada.get("/leaderboard/").text
    stay(table, ada)
    assert board(as_ada, board="skill")[0][2] < 1


@pytest.mark.parametrize("game", [{"casino": "classic"}, {"rules": {"decks": 2}}])
def test_skill_counts_only_stakes_under_a_casinos_own_rules(ada, stack, game):
    stack(SIXTEEN)
    play_round(TableFactory(player=ada, **game), ada, "stand")
    assert skill(ada) == (0, 0)


def test_a_token_cannot_take_a_bad_hand_off_the_peoples_board(client, ada, table, stack):
    stack(f"{SIXTEEN} {BLACKJACK}")
    play_round(table, ada)
    bot = with_token(ada)
    bot.post(f"/api/tables/{table.pk}/act/", {"action": "stand"})
    bot.post(f"/api/tables/{table.pk}/bet/", {"amount": 5000})
    assert board(client) == [(1, "ada", -5000)]
    assert board(client, bots="true") == [(1, "ada", 7500)]


@pytest.mark.parametrize("period", ["week", "all"])
def test_open_stakes_count_against_winnings(as_ada, ada, bob, table, stack, period):
    stack(BLACKJACK, BLACKJACK, "8S TH 8D 9C 2D", SIXTEEN)
    play_round(table, ada, bet=100)
    play_round(TableFactory(player=bob), bob)
    play_round(TableFactory(player=ada), ada, "split", bet=200)
    play_round(TableFactory(player=ada, rules={"decks": 2}), ada)
    assert board(as_ada, period=period) == [(1, "bob", 7500), (2, "ada", -25000)]
    assert as_ada.get("/api/leaderboard/").json()["you"]["rank"] == 2


def test_a_good_hand_cannot_be_saved_for_next_week(client, ada, table, stack):
    stack("TS 6H KD TC 9C")
    with time_machine.travel("2030-01-06 23:00 +0000"):
        play_round(table, ada)
    with time_machine.travel("2030-01-07 01:00 +0000"):
        stay(table, ada)
        assert (board(client, period="week"), board(client)) == ([], [(1, "ada", 5000)])


def test_money_parked_at_another_table_does_not_excuse_a_missed_double(ada, bob, table, stack):
    stack("AS 6H 7D TC 9C")
    play_round(table, ada)
    elsewhere = TableFactory(player=bob, seats=2).pk
    seating.join(elsewhere, ada)
    play.bet(elsewhere, ada, 495000)
    stay(table, ada)
    assert skill(ada) == (1, pytest.approx(0.102, abs=0.001))


def test_the_page_opens_on_skill_and_ranks_from_fifty_rounds(as_ada, ada, table, stack):
    stack(f"{BLACKJACK} " * 50)
    for _ in range(49):
        play_round(table, ada)
    assert as_ada.get("/leaderboard/").context["board"].board == "skill"
    page = as_ada.get("/leaderboard/?board=winnings")
    assert page.context["board"].results == []
    assert "1 more round " in page.text
    assert as_ada.get("/api/leaderboard/").json()["board"] == "winnings"
    assert [len(board(as_ada, min_rounds=least)) for least in ("", 49, 50)] == [1, 1, 0]

    play_round(table, ada)
    assert "number 1" in as_ada.get("/leaderboard/?board=winnings").text


@pytest.mark.parametrize("wrong", ["-1", "many", "1.5", "9" * 30])
def test_min_rounds_is_a_whole_number(client, wrong):
    reply = client.get("/api/leaderboard/", {"min_rounds": wrong})
    assert (reply.status_code, list(reply.json()["fields"])) == (400, ["min_rounds"])


def test_opting_out_keeps_the_board_shown(as_ada):
    query = "?board=winnings&period=all&bots=true"
    page = as_ada.get(f"/leaderboard/{query}").text
    assert f"/leaderboard/me/{query}".replace("&", "&amp;") in page
    assert as_ada.post(f"/leaderboard/me/{query}", {"ranked": "no"}).url == f"/leaderboard/{query}"
