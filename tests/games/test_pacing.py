from concurrent.futures import ThreadPoolExecutor

import pytest

from games import pacing
from games.engine.rules import Rules
from games.models import Casino
from games.selectors.coach.books import book_for, is_ready
from games.selectors.snapshot import snapshot
from games.services.transactions import writing
from tests.server import eventually


@pytest.fixture
def pauses(monkeypatch):
    pauses = []
    monkeypatch.setattr(pacing._no_moves, "wait", pauses.append)
    monkeypatch.setattr(pacing, "_unpaused_until", 0)
    return pauses


def test_a_query_gives_way_only_while_a_move_is_in_progress(transactional_db, pauses):
    with pacing.paced(pacing.Task()):
        Casino.objects.count()
        assert pauses == []
        with pacing.move_in_progress():
            Casino.objects.count()
        Casino.objects.count()
    assert pauses == [pacing.LONGEST_PAUSE_SECONDS]


def test_endless_moves_make_the_tasks_behind_them_pause_once_and_not_each(pauses, monkeypatch):
    monkeypatch.setattr(pacing, "RUN_AFTER_LONGEST_PAUSE_SECONDS", 30)
    with pacing.move_in_progress():
        for _ in range(12):
            with pacing.paced(pacing.Task()):
                pass
    assert len(pauses) == 1


def test_work_that_may_hold_a_lock_is_neither_paused_nor_stopped(transactional_db, pauses):
    task = pacing.Task()
    with pacing.paced(task), writing():
        list(Casino.objects.select_for_update())
        task.is_wanted = lambda: False
        with pacing.move_in_progress():
            assert Casino.objects.count() == 10
    assert pauses == []


def test_abandoned_work_stops_at_its_next_query_and_leaves_no_transaction(transactional_db):
    task = pacing.Task()

    def read():
        with pacing.paced(task), snapshot():
            Casino.objects.count()
            task.is_wanted = lambda: False
            Casino.objects.count()

    with pytest.raises(pacing.Abandoned):
        read()
    with writing():
        assert Casino.objects.update(tagline="") == 10


def test_paced_tasks_run_one_at_a_time_until_the_first_falls_silent(monkeypatch):
    monkeypatch.setattr(pacing, "SILENCE_SECONDS", 30)
    events = []

    def second():
        with pacing.paced(pacing.Task()):
            events.append("second")

    with ThreadPoolExecutor(1) as pool:
        with pacing.paced(pacing.Task()):
            waiting = pool.submit(second)
            eventually(lambda: len(pacing._turns._queue) == 2)
            events.append("first")
        waiting.result(30)
        assert events == ["first", "second"]

        monkeypatch.setattr(pacing, "SILENCE_SECONDS", 0.01)
        with pacing.paced(pacing.Task()):
            pool.submit(second).result(30)
    assert events == ["first", "second", "second"]


def test_a_task_that_is_passed_over_before_it_wakes_goes_on():
    turns = pacing._Turns()
    first, late = pacing.Task(), pacing.Task()
    turns.wait_for(first)
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(turns.wait_for, late)
        eventually(lambda: late in turns._queue)
        with turns._changed:
            turns.leave(first)
            turns.leave(late)
        assert waiting.exception(30) is None


def test_a_new_book_is_put_off_and_can_be_stopped_half_way():
    rules = Rules(decks=7, hit_soft_17=True, double_on="10-11", max_hands=3)
    with (
        pytest.raises(pacing.Postponed) as put_off,
        pacing.paced(pacing.Task(may_start_again=True)),
    ):
        book_for(rules)
    steps = iter([True] * 20)
    with pytest.raises(pacing.Abandoned), pacing.paced(pacing.Task(lambda: next(steps, False))):
        put_off.value.work()
    assert not is_ready(rules)
    put_off.value.work()
    assert is_ready(rules)
