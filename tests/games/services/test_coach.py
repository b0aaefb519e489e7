import re
from queue import SimpleQueue
from unittest.mock import patch

import pytest
from django.db import connection
from django.utils import timezone

from games.engine.moves import Action, parse_move
from games.engine.rules import Rules
from games.models import Bet, Decision, Table
from games.selectors.audit import audit
from games.selectors.coach import grading
from games.selectors.coach.books import book_for
from games.selectors.coach.mistakes import costliest_mistakes, find_mistake
from games.selectors.coach.review import review_of
from games.services import coach
from games.services.table import play, seating
from games.strategy.position import ranks_of, unseen_after
from tests.conftest import with_token
from tests.factories import TableFactory, play_round
from tests.notation import dollars
from tests.threads import at_once

SIXTEEN = "TS TH 6D 9C "
# Twelve small cards leave the shoe, in two rounds.
SMALL_CARDS = "2S 5H 3D 4C 5S 4H " * 2


def grades(view):
    return [made.grade for made in view.round.actions]


def test_a_decision_is_stored_with_its_values(ada, table, stack):
    stack(SIXTEEN)
    play_round(table, ada, "stand", bet=100)
    (made,) = with_token(ada).get("/api/rounds/").json()["results"][0]["actions"]
    values = {"stand": -0.540954, "hit": -0.534676, "double": -1.069351}
    assert made["grade"]["values"] == pytest.approx(values, abs=1e-6)
    assert (made["grade"]["verdict"], made["grade"]["best"], made["hinted"]) == (
        "mistake",
        "hit",
        False,
    )
    assert made["grade"]["cost"] == pytest.approx(0.006278, abs=1e-6)


def test_the_books_play_is_never_a_mistake(ada, table, stack):
    stack(SMALL_CARDS + SIXTEEN + "KS")
    for _ in range(2):
        play_round(table, ada, "stand")
    (grade,) = grades(play_round(table, ada, "hit"))
    assert (grade.verdict, grade.best, grade.cost, grade.against_book) == ("book", "stand", 0, 0)


def test_the_coach_sees_every_shown_card_and_no_other(ada, bob, stack):
    stack("AS AH 9D KS KH 7C " + "8S 2H 6D 8C 3H TC 4S")
    table = TableFactory(player=ada, seats=2)
    seating.join(table.pk, bob)
    for _ in range(2):
        play.bet(table.pk, bob, 5000)
        play.bet(table.pk, ada, 5000)
    for action in ("split", "stand"):
        view = play.act(table.pk, ada, parse_move(action)).view()
    position = grading.situation_before(view.round, 1).position
    shown = ["AS", "AH", "9D", "KS", "KH", "7C", "8S", "2H", "6D", "8C", "3H", "4S"]
    assert position.unseen == unseen_after(6, ranks_of(shown))
    assert (position.hand, position.split, position.hands) == ((8, 4), True, 2)


def test_a_double_that_the_wallet_cannot_cover_is_not_held_against_you(ada, table, stack):
    stack("6S 6H 5D TC TS 2C")
    (grade,) = grades(play_round(table, ada, "hit", bet=3000))
    assert (grade.verdict, Action.DOUBLE in grade.values) == ("best", False)


@pytest.mark.parametrize(
    ("answer", "bet", "cost"),
    [("insure:5000", 100, 0.5), ("insure:1000", 100, 0.1), ("insure:0", 100, 0), ("", 5000, None)],
)
def test_insurance_is_graded_for_the_amount_taken(ada, table, stack, answer, bet, cost):
    stack("TS AH 9D 7C")
    grade = grades(play_round(table, ada, answer, bet=bet))[0]
    assert (grade and grade.cost) == (cost and pytest.approx(cost * (1 - 3 * 95 / 309)))


def test_the_clocks_decision_costs_money_but_is_not_the_players_mistake(ada, bob, stack):
    stack("2S TH 3D 9C")
    table = TableFactory(player=ada, seats=2)
    play_round(table, ada)
    seating.join(table.pk, bob)
    Table.objects.update(deadline=timezone.now())
    play.play_overdue(table.pk)
    assert review_of(ada.bets.all()).decisions < 0
    assert costliest_mistakes(ada.bets.all(), ada) == []


def test_a_failing_coach_loses_no_move_and_catches_up_once(
    transactional_db, as_ada, ada, table, stack
):
    stack(SIXTEEN)
    with patch("games.selectors.coach.grading.grade", side_effect=MemoryError):
        assert play_round(table, ada, "stand").you.balance == dollars(4950)
        assert "result--lose" in as_ada.get(f"/tables/{table.pk}/").text
    assert (Decision.objects.get().grade, audit()) == (None, [])
    at_once([coach.catch_up] * 4)
    assert (Decision.objects.get().grade["book"], audit()) == ("hit", [])
    assert Bet.objects.get().worst > 0


def test_a_book_players_decisions_are_exactly_zero(ada):
    table = TableFactory(player=ada, casino="single-deck")
    book = book_for(Rules(decks=1))
    for _ in range(150):
        view = play_round(table, ada)
        while not view.round.settled:
            hand = view.round.seats[0].hands[view.round.turn.hand if view.round.turn else 0]
            (up,), legal = ranks_of(view.round.dealer.showing), set(map(Action, view.you.legal))
            action = book.play(ranks_of(hand.showing), up, legal)
            view = play.act(table.pk, ada, parse_move(action.value)).view()
    review = review_of(ada.bets.all())
    assert set(Bet.objects.values_list("decision_value", "worst")) == {(0, 0)}
    assert review.edge == round(dollars(1500) * book.edge) > 0
    assert review.edge + review.luck == review.result == view.you.balance - dollars(5000)


def test_the_review_is_for_a_shoe_or_a_period_and_lists_the_costliest_first(
    as_ada, ada, bob, table, stack
):
    stack(SIXTEEN + "TS 6H TD TC KS", "TS AH 9D 7C")
    shoe = play_round(table, ada, "stand", bet=100).round.shoe
    play_round(table, ada, "hit", bet=100)
    play_round(TableFactory(player=ada), ada, "insure:5000 stand", bet=100)

    def review(query):
        return as_ada.get(f"/review/?{query}").context

    mistakes = review("")["mistakes"]
    assert [each.chosen for each in mistakes] == ["hit", "insure", "stand"]
    assert abs(review("")["review"].decisions + sum(each.cost for each in mistakes)) <= 2
    assert review(f"shoe={shoe}")["review"] == review(f"table={table.pk}")["review"]
    assert (
        review(f"shoe={shoe}")["review"].result,
        review("until=2001-01-01")["review"].rounds,
    ) == (-20000, 0)
    assert "Right." in as_ada.get(f"/learn/mistakes/{mistakes[1].id}/?answer=decline").text
    with pytest.raises(Decision.DoesNotExist):
        find_mistake(bob, mistakes[0].id)


def test_a_cent_of_insurance_is_not_the_best_play_in_a_rich_shoe(ada, stack):
    stack("2S 5H 3D 4C 5S 4H 2H 6H 3C 6C 6S " + "9S AH 9D 7C")
    table = TableFactory(player=ada, casino="single-deck")
    for actions in ("stand", "stand", "insure:1"):
        view = play_round(table, ada, actions)
    (grade,) = grades(view)
    assert grade.given_up == pytest.approx((3 * 16 / 38 - 1) * 499 / 1000)


def test_a_public_grade_does_not_give_away_a_thin_wallet(ada, bob, stack):
    stack("TS AH 9D 7C", "TS AH 9D 7C")
    thin, ample = (
        grades(play_round(TableFactory(player=player), player, "decline", bet=bet))
        for player, bet in ((ada, 4123), (bob, 100))
    )
    assert thin == ample


def test_in_a_server_a_move_does_not_wait_for_a_new_book(ada, table, stack, monkeypatch):
    stack(SIXTEEN)
    monkeypatch.setattr(coach, "deferred", SimpleQueue())
    monkeypatch.setattr(coach, "is_ready", lambda rules: False)
    assert grades(play_round(table, ada, "stand")) == [None]
    coach.grade_stored_round(coach.deferred.get_nowait())
    assert Bet.objects.get().worst > 0


def test_money_always_waits_for_the_disk_though_grades_do_not(transactional_db, ada, table, stack):
    stack(SIXTEEN, SIXTEEN)
    synced = {}

    def note(execute, sql, *rest):
        if write := re.match(r'(?:INSERT INTO|UPDATE) "games_(\w+)"', sql):
            with connection.cursor() as cursor:
                on_sqlite = connection.vendor == "sqlite"
                cursor.execute("PRAGMA synchronous" if on_sqlite else "SHOW synchronous_commit")
                synced.setdefault(write[1], set()).add(cursor.fetchone()[0] in (2, "on"))
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        with patch("games.services.coach.contribution_of_decisions", side_effect=MemoryError):
            play_round(table, ada, "stand")
        play_round(TableFactory(player=ada), ada, "stand")
    assert synced["ledgerentry"] == synced["hand"] == {True}
    assert synced["heat"] == {connection.vendor != "sqlite"}
