"""Book play through the engine, from a fresh shoe each round, against the computed edge."""

import random

from games.engine.rules import Rules
from games.strategy.book import compute_book
from tests.simulation import by_the_book, mean_and_error, result, rounds

from . import Figure

ROUNDS = 5_000_000


def run():
    rules = Rules(penetration=0)
    book = compute_book(rules)
    played = rounds(rules, ROUNDS, by_the_book(book), random.Random(1))
    mean, error = mean_and_error(map(result, played))
    yield Figure("Book play, computed net", 100 * book.edge, "% of the bet")
    yield Figure(f"Book play, net over {ROUNDS:,} rounds", 100 * mean, "% of the bet")
    yield Figure("Their difference", abs(mean - book.edge) / error, "standard errors", at_most=3)
