"""The steps that every command at a table takes."""

from datetime import timedelta
from unittest.mock import patch

from django.db import connection
from django.forms import model_to_dict

from games.engine.moves import parse_move
from games.live import background, pushes
from games.models import Table
from games.selectors.coach import grading
from games.services import transactions
from games.services.table import notices, play
from games.services.table.locking import lock_table, save_table
from games.services.transactions import writing
from tests.factories import play_round


def test_any_column_that_a_command_sets_is_saved(table, classic):
    with writing():
        locked = lock_table(table.pk)
        locked.table.casino = classic.casino
        locked.table.custom_rules = {"decks": 2}
        locked.table.seat_count = 4
        locked.table.listed = True
        locked.table.opened_at -= timedelta(1)
        save_table(locked)
    assert model_to_dict(Table.objects.get(pk=table.pk)) == model_to_dict(locked.table)


def test_a_decision_is_graded_once_for_the_push_the_reply_and_the_record(ada, as_ada, table, stack):
    stack("TS 9D 2H 8C 2S")
    step = play_round(table, ada).you.step
    with patch.object(grading, "grade", wraps=grading.grade) as grade:
        form = {"action": "hit", "step": step}
        reply = as_ada.post(f"/tables/{table.pk}/act/", form, headers={"HX-Request": "true"})
        (pushed,) = pushes.read(table.pk, [ada]).controls
    assert "Hit was the best play" in reply.text
    assert "Hit was the best play" in pushed
    assert grade.call_count == 1


def test_listeners_hear_after_the_grade_and_outside_every_lock(
    transactional_db, ada, table, stack, monkeypatch
):
    def note(*arguments):
        is_locked = connection.in_atomic_block or transactions._sqlite_writer.locked()
        is_graded = Table.objects.filter(last_round__decisions__grade__isnull=False).exists()
        heard.append((is_locked, is_graded))

    heard = []
    stack("TS 9D 2H 8C 2S")
    play_round(table, ada)
    monkeypatch.setattr(notices, "listeners", [note])
    monkeypatch.setattr(notices, "_notify_every_process", note)
    play.act(table.pk, ada, parse_move("hit"))
    assert heard == [(False, True)]


def test_a_process_that_starts_repeats_what_a_dead_one_may_not_have_said(
    postgres, transactional_db, table, classic, monkeypatch
):
    Table.objects.filter(pk=classic.pk).update(active_at=classic.active_at - timedelta(hours=1))
    heard = []
    monkeypatch.setattr(notices, "_notify_every_process", heard.append)
    background.restart_clocks()
    assert heard == [table.pk]
