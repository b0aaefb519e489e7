"""The coach's arithmetic on one core. It caches no answers, so each is computed afresh."""

import random
import statistics
import time

from games.engine.rules import Rules
from games.strategy.book import compute_book
from games.strategy.position import parse_position
from games.strategy.values import action_values
from tests.notation import cases
from tests.simulation import by_the_book, decisions, rounds

from . import Figure

ROUNDS = 5000


def milliseconds(work, argument):
    start = time.process_time()
    work(argument)
    return 1000 * (time.process_time() - start)


def positions_in_play(rules):
    played = rounds(rules, ROUNDS, by_the_book(compute_book(rules)), random.Random(1))
    return [position for history in played for position, _ in decisions(history, whole_shoe=True)]


def run():
    positions = [
        parse_position(Rules(**case["rules"]), case["hand"], case["up"], case["unseen"])
        for case in cases("positions.jsonl")
    ]
    times = [milliseconds(action_values, position) for position in positions]
    yield Figure("Coach, median position", statistics.median(times), "ms", at_most=2)
    yield Figure("Coach, worst position", max(times), "ms", at_most=50)
    times = [milliseconds(action_values, position) for position in positions_in_play(Rules())]
    yield Figure("Coach, mean decision in six-deck book play", statistics.mean(times), "ms")
    books = [milliseconds(compute_book, Rules(**c["rules"])) for c in cases("house-edges.jsonl")]
    yield Figure("Coach, slowest rule set (chart and edge)", max(books) / 1000, "s", at_most=1.5)
