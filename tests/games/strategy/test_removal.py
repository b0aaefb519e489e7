"""The estimate of a partly dealt shoe's edge, against exact and simulated figures."""

import csv
import math
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import fmean

import pytest

from games.engine.rules import Rules
from games.selectors.coach.books import book_for
from games.strategy import book, position
from games.strategy.counting import true_count
from games.strategy.position import RANKS, full_shoe, without
from games.strategy.removal import estimated_edge

SIMULATED = Path(__file__).parents[2] / "data/true-counts.csv"


def test_at_each_true_count_it_is_near_a_simulation_of_basic_strategy():
    rules = Rules(double_after_split=True, max_hands=4)
    full_edge = book_for(rules).edge
    cards = [rank for rank in RANKS for _ in range(full_shoe(6)[rank - 1])]
    random = Random(1)
    estimates = defaultdict(list)
    for _ in range(600):
        random.shuffle(cards)
        for dealt in range(0, 234, 6):
            unseen = without(full_shoe(6), cards[:dealt])
            count = math.floor(true_count(6, unseen))
            estimates[count].append(estimated_edge(rules, full_edge, unseen))
    rows = list(csv.DictReader(SIMULATED.read_text().splitlines()))
    errors = {
        row["count"]: fmean(estimates[int(row["count"])]) - float(row["edge"]) for row in rows
    }
    assert len(errors) == 12
    assert max(abs(errors[str(count)]) for count in range(-4, 4)) < 0.0005
    assert max(map(abs, errors.values())) < 0.004


@pytest.mark.soak
@pytest.mark.parametrize("rules", [Rules(), Rules(blackjack_pays="6:5", hit_soft_17=True)])
@pytest.mark.parametrize("removed", [(1, 1, 1, 1), (2, 3, 4, 5, 5, 6), (10,) * 6])
def test_a_few_cards_move_it_as_they_move_the_exact_edge(monkeypatch, rules, removed):
    full_edge = book_for(rules).edge
    unseen = without(full_shoe(6), removed)
    estimate = estimated_edge(rules, full_edge, unseen)
    for module in (book, position):
        monkeypatch.setattr(module, "full_shoe", lambda decks: unseen)
    exact = book.compute_book(rules).edge
    assert abs(exact - full_edge) > 0.0015
    assert estimate == pytest.approx(exact, abs=0.0004)
