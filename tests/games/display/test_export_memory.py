"""A server collects garbage rarely, so an export must free each batch without the collector."""

import gc
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, connections

from tests.factories import play_round

EXPORTS = ["csv", "jsonl", "csv of an outcome", "admin", "admin, of a player and an outcome"]


@pytest.fixture
def start(as_ada, as_staff, ada, table, stack, monkeypatch):
    """Asks for an export of six rounds, which is read in batches of one."""
    monkeypatch.setattr("games.selectors.history.BATCH", 1)
    stack("TS 9H TD 8C " * 6)
    for _ in range(6):
        round_id = play_round(table, ada, "stand").round.id
    everything = {"action": "export_csv", "select_across": 1, "_selected_action": round_id}
    admin = "/admin/games/round/"
    requests = [
        lambda: as_ada.get("/history/rounds.csv"),
        lambda: as_ada.get("/history/rounds.jsonl"),
        lambda: as_ada.get("/history/rounds.csv?outcome=win"),
        lambda: as_staff.post(admin, everything | {"index": 0}),
        lambda: as_staff.post(f"{admin}?player=ada&outcome=win", everything | {"index": 0}),
    ]
    return lambda name: requests[EXPORTS.index(name)]().streaming_content


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_leaves_nothing_for_the_collector(start, name):
    lines = start(name)
    next(lines)
    next(lines)
    while gc.collect():  # What earlier tests left may take several passes, because of finalisers.
        pass
    gc.disable()
    try:
        for _ in range(4):
            next(lines)
        assert gc.collect() == 0
    finally:
        gc.enable()


@pytest.mark.parametrize("name", EXPORTS)
def test_each_line_may_be_taken_by_another_thread(transactional_db, start, name):
    def take_one(lines):
        line = next(lines, None)
        assert not connection.in_atomic_block
        connections.close_all()
        return line

    def in_a_new_thread(lines):
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(take_one, lines).result()

    whole = list(start(name))
    lines = start(name)
    assert list(iter(lambda: in_a_new_thread(lines), None)) == whole
    assert len(whole) >= 6
