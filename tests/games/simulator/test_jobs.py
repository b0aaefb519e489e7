"""The queue, with a process that plays a block only when the test lets it."""

from queue import Queue
from types import SimpleNamespace

import pytest

from games.engine.rules import Rules
from games.simulator import jobs
from games.simulator.jobs import CallersShareFull, Jobs, QueueFull
from games.simulator.plans import BLOCK_ROUNDS, Rounds, Setup
from games.simulator.process import Stopped
from games.strategy.book import Book
from games.strategy.counting import HI_LO
from games.strategy.indices import Playbook
from tests.server import eventually

SETUP = Setup(Rules(), HI_LO, Playbook(Book(0, {}), []))


class HeldProcess:
    notice = ""

    def __init__(self):
        self.orders = Queue()
        self.replies = Queue()

    def play(self, setup, plan, block):
        self.orders.put((plan.seed, block))
        reply = self.replies.get()
        if reply is Stopped:
            raise Stopped
        return reply

    def next_order(self, after=None):
        if after:
            self.replies.put(after)
        return self.orders.get(timeout=30)


@pytest.fixture
def process(monkeypatch):
    held = HeldProcess()
    monkeypatch.setattr(jobs, "Process", lambda folder: held)
    return held


@pytest.fixture
def time_passes(monkeypatch):
    """The queue's clock stands still otherwise."""
    waits = []
    monkeypatch.setattr(jobs, "time", SimpleNamespace(monotonic=lambda: sum(waits)))
    return waits.append


@pytest.fixture
def ask(process, time_passes):
    queue = Jobs(cache_folder=None)

    def ask(seed, caller="ada", blocks=3):
        return queue.ask(SETUP, Rounds(blocks * BLOCK_ROUNDS, seed), caller, most_per_caller=8)

    return ask


def test_a_plan_is_played_once_for_all_and_a_newcomer_gets_the_next_block(ask, process):
    assert ask(1).result is None
    assert process.next_order() == (1, 0)
    assert process.next_order(after=[10]) == (1, 1)
    assert ask(1, caller="bob")[:2] == ([10], 1 / 3)
    ask(2)
    orders = [process.next_order(after=[block]) for block in (11, 20, 21, 22)]
    assert orders[:2] == [(2, 0), (2, 1)]
    assert sorted(orders[2:]) == [(1, 2), (2, 2)]


def test_each_caller_and_the_whole_queue_have_a_bound(ask):
    for seed in range(8):
        ask(seed)
    with pytest.raises(CallersShareFull):
        ask(8)
    for seed in range(8, jobs.MOST_QUEUED):
        ask(seed, caller=seed)
    with pytest.raises(QueueFull):
        ask(99, caller="bob")
    assert ask(0, caller="bob").is_running


def test_a_callers_stale_plan_makes_room_for_their_new_one(ask, process, time_passes):
    for seed in range(8):
        ask(seed)
    process.next_order()
    time_passes(2)
    ask(0)
    for seed in range(8, 15):
        assert ask(seed).is_running
    with pytest.raises(CallersShareFull):
        ask(15)
    assert process.next_order(after=[1]) == (8, 0)


def test_a_plan_that_nobody_waits_for_pauses_and_later_goes_on(ask, process, time_passes):
    ask(0)
    process.next_order()
    ask(1)
    time_passes(6)
    ask(50, blocks=1)
    assert process.next_order(after=[1]) == (50, 0)
    assert ask(0).result == [1]
    assert process.next_order(after=[2]) == (0, 1)


def test_only_the_latest_results_are_kept(ask, process):
    for seed in range(jobs.RESULTS_KEPT + 1):
        ask(seed, caller=seed, blocks=1)
        process.next_order()
        process.replies.put([seed])
    assert eventually(lambda: ask(seed, blocks=1).result) == [seed]
    assert ask(1, blocks=1).result == [1]
    assert ask(0, blocks=1).result is None


def test_a_stopped_process_is_reported_once_and_loses_only_its_block(ask, process):
    ask(1)
    process.next_order()
    process.next_order(after=[10])
    process.replies.put(Stopped)
    stopped = eventually(lambda: (progress := ask(1)).was_stopped and progress)
    assert (stopped.result, stopped.is_running) == ([10], False)
    assert ask(1).is_running
    assert process.next_order() == (1, 1)
