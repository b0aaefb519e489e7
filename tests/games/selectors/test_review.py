"""The review from the running totals is the review of the bets themselves."""

from datetime import datetime
from importlib import import_module
from itertools import combinations
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import F, FloatField

from games.engine.moves import parse_move
from games.models import Bet, Casino, Hand
from games.selectors.audit import audit
from games.selectors.coach.mistakes import costliest_mistakes, costliest_of
from games.selectors.coach.review import Play, last_shoe, review_of
from games.selectors.periods import Period
from games.services.table import play
from tests.factories import TableFactory, play_round

# Where each round was dealt, when, and when it was settled. Each stands on 16, which is a mistake.
ROUNDS = [
    ("las-vegas", "01T10:00", "01T10:01"),
    ("las-vegas", "01T18:14", "01T18:15"),
    ("single-deck", "01T23:59", "02T00:00"),
    ("las-vegas", "02T00:00", "04T12:00"),
    ("single-deck", "03T00:01", "02T23:59"),  # The clock was put back.
    ("single-deck", "04T18:15", "04T18:16"),
]
ENDS = ["01T00:00", "01T18:15", "02T00:00", "03T00:00", "03T18:15", "04T18:15", "05T00:00"]


def moment(text):
    return datetime.fromisoformat(f"2026-03-{text}Z")


@pytest.fixture
def history(ada, bob, stack, time_machine):
    def stand(player, casino, dealt, settled, bet):
        time_machine.move_to(moment(dealt), tick=False)
        stack("TS TH 6D 9C")
        table = TableFactory(player=player, casino=casino)
        play_round(table, player, bet=bet)
        if settled:
            time_machine.move_to(moment(settled), tick=False)
            play.act(table.pk, player, parse_move("stand"))

    for number, each in enumerate(ROUNDS):
        stand(ada, *each, bet=50 + 2**number)
    stand(bob, "las-vegas", "01T23:59", "02T00:01", bet=500)
    with patch("games.selectors.coach.grading.grade", side_effect=MemoryError):
        stand(ada, "las-vegas", "02T23:59", "03T00:01", bet=300)
    stand(ada, "las-vegas", "03T12:00", None, bet=400)


def test_any_period_at_any_casino_is_what_its_bets_add_up_to(ada, history, monkeypatch):
    monkeypatch.setattr("games.selectors.coach.mistakes.FEW_ROUNDS", 0)
    periods = [Period(*ends) for ends in combinations([None, *map(moment, ENDS), None], 2)]
    counts = set()
    for casino in (None, Casino.objects.get(slug="las-vegas")):
        for period in periods:
            chosen = Play(ada, casino, period)
            review = chosen.review()
            assert review == review_of(chosen.bets()), period
            counts.add(review.rounds)
            if period.since is None or period.until is None:
                expected = [each.id for each in costliest_mistakes(chosen.bets(), ada)]
                assert [each.id for each in costliest_of(chosen, review.rounds)] == expected
                assert len(expected) == review.rounds
    assert counts == set(range(len(ROUNDS) + 1))


def test_a_tables_last_shoe_is_the_last_that_the_player_was_dealt_from(ada, bob, classic, stack):
    stack("AS 9H KD 7C", "AS 9H KD 7C", "TS TH 6D 9C")
    shoes = [play_round(classic, ada).round.shoe for _ in range(3)]
    assert (last_shoe(ada, classic.pk), last_shoe(bob, classic.pk)) == (shoes[1], None)


def test_the_audit_checks_the_copied_columns_and_the_migration_fills_them(bob, history):
    carried = list(Bet.objects.order_by("pk").values_list("carried_to", flat=True))
    Bet.objects.update(carried_to=None)
    assert len(audit()) == 5
    Hand.objects.update(player=bob, dealt_at=F("dealt_at") + (moment(ENDS[1]) - moment(ENDS[0])))
    assert len(audit()) == 5 + Hand.objects.count()
    migration = import_module("games.migrations.0009_fill_history_columns")
    state = MigrationLoader(None).project_state(("games", "0009_fill_history_columns"))
    state.alter_field(
        "games", "bet", "expected", FloatField(null=True, db_column="expected_net"), True
    )
    for step in (migration.copy_to_hands, migration.mark_carried_bets):
        step(state.apps, SimpleNamespace(connection=connection))
    assert list(Bet.objects.order_by("pk").values_list("carried_to", flat=True)) == carried
    assert audit() == []
