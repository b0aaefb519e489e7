"""Seeded play through the engine, from a fresh shoe each round."""

import random
from functools import cache

import pytest

from games.engine.legality import legal_actions
from games.engine.moves import Action
from games.engine.rules import Rules
from games.selectors.coach.books import book_for
from games.strategy.values import action_values, insurance_value
from tests.notation import CLASSIC
from tests.simulation import by_the_book, decisions, mean_and_error, result, rounds

SIX_DECKS = Rules(penetration=0)
ALL_THREE = Rules(
    penetration=0, max_hands=4, hole_card=False, resplit_aces=True, hit_split_aces=True
)


@pytest.mark.soak
@pytest.mark.parametrize(
    "rules", [SIX_DECKS, Rules(**CLASSIC), ALL_THREE], ids=["six decks", "classic", "no hole card"]
)
def test_book_play_earns_the_computed_edge(rules):
    book = book_for(rules)
    played = rounds(rules, 40_000, by_the_book(book), random.Random(1))
    mean, error = mean_and_error(map(result, played))
    assert abs(mean - book.edge) < 3 * error


@pytest.mark.soak
def test_a_random_player_has_no_luck_on_average():
    book, chance, values_of = book_for(SIX_DECKS), random.Random(1), cache(action_values)

    def against_the_book(position, action):
        if action in (Action.INSURE, Action.DECLINE):
            return insurance_value(position.unseen) / 2 if action is Action.INSURE else 0
        values = values_of(position)
        return values[action] - values[book.play(position.hand, position.up, values)]

    def luck(history):
        skill = sum(against_the_book(*decision) for decision in decisions(history))
        return result(history) - book.edge - skill

    played = rounds(SIX_DECKS, 20_000, lambda r: chance.choice(legal_actions(r, 0)), chance)
    mean, error = mean_and_error(map(luck, played))
    assert abs(mean) < 3 * error
