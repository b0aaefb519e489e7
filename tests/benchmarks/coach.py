"""The coach's arithmetic on one core. It caches no answers, so each is computed afresh."""

import random
import statistics
import time
from itertools import product

from games.engine.rules import Rules
from games.strategy.book import compute_book
from games.strategy.chart import STARTING_HANDS
from games.strategy.position import RANKS, Position, parse_position, unseen_after
from games.strategy.values import action_values
from tests.notation import cases
from tests.simulation import by_the_book, decisions, rounds

from . import Figure

ROUNDS = 5000
# Aces that may be hit and split again leave the most to work out.
LIBERAL = {
    "decks": 8,
    "hit_soft_17": True,
    "double_after_split": True,
    "max_hands": 4,
    "resplit_aces": True,
    "hit_split_aces": True,
}
HARDEST_RULES = [Rules(**LIBERAL), Rules(**LIBERAL, hole_card=False)]


def milliseconds(work, argument):
    start = time.process_time()
    work(argument)
    return 1000 * (time.process_time() - start)


def positions_in_play(rules):
    played = rounds(rules, ROUNDS, by_the_book(compute_book(rules)), random.Random(1))
    return [position for history in played for position, _ in decisions(history, whole_shoe=True)]


def positions_in(name):
    return [
        parse_position(Rules(**case["rules"]), case["hand"], case["up"], case.get("unseen"))
        for case in cases(name)
    ]


def first_decisions(rules):
    positions = [
        Position(rules, hand, up, unseen_after(rules.decks, [*hand, up]))
        for hand, up in product(STARTING_HANDS, RANKS)
    ]
    return [position for position in positions if position.actions]


def median_and_worst(name, positions):
    times = [milliseconds(action_values, position) for position in positions]
    yield Figure(f"Coach, median {name}", statistics.median(times), "ms", at_most=2)
    yield Figure(f"Coach, worst {name}", max(times), "ms", at_most=50)


def run():
    yield from median_and_worst("position", positions_in("positions.jsonl"))
    yield from median_and_worst("real-rules position", positions_in("real-rules-positions.jsonl"))
    hardest = [position for rules in HARDEST_RULES for position in first_decisions(rules)]
    yield from median_and_worst("first decision under the hardest rules", hardest)
    times = [milliseconds(action_values, position) for position in positions_in_play(Rules())]
    yield Figure("Coach, mean decision in six-deck book play", statistics.mean(times), "ms")
    edges = cases("house-edges.jsonl") + cases("real-rules-edges.jsonl")
    rule_sets = [*(Rules(**case["rules"]) for case in edges), *HARDEST_RULES]
    books = [milliseconds(compute_book, rules) for rules in rule_sets]
    yield Figure("Coach, slowest rule set (chart and edge)", max(books) / 1000, "s", at_most=1.5)
