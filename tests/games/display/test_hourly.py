from dataclasses import replace

import pytest

from games.display import hourly
from games.engine.rules import RULE_NAMES
from games.models import Casino, Game
from games.strategy.book import Book

FIFTEEN = {"min_bet": 1500}
NO_STAKES = {"min_bet": 0, "max_bet": 0}


@pytest.fixture
def game_with(monkeypatch):
    """A game whose edge, and whose casino's edge, are as given."""

    def make(casinos_edge, edge, limits, **changes):
        casino = Casino(**limits, rules={"max_hands": 4, "resplit_aces": True})

        def book_for(rules):
            return Book(casinos_edge if rules == casino.house_rules else edge, {})

        monkeypatch.setattr(hourly, "book_for", book_for)
        return Game.at(casino, replace(casino.house_rules, **changes))

    return make


@pytest.mark.parametrize(
    ("before", "after", "limits", "said"),
    [
        (-0.005, -0.0186, FIFTEEN, "costs you $14 more an hour at $15."),
        (-0.005, -0.003, FIFTEEN, "saves you $2.10 an hour at $15."),
        (-0.001, 0.001, FIFTEEN, "gains you $2.10 an hour at $15."),
        (0.001, -0.001, FIFTEEN, "costs you $2.10 an hour at $15."),
        (-0.005, -0.005001, FIFTEEN, "costs you under a cent an hour at $15."),
        (-0.01, -0.02, NO_STAKES, "costs you 0.70 bets more an hour."),
    ],
)
def test_what_a_change_is_worth(game_with, before, after, limits, said):
    game = game_with(before, after, limits, decks=3)
    assert hourly.cost_of_changes(game) == f"A shoe of 3 decks {said}"


@pytest.mark.parametrize(
    ("edge", "limits", "said"),
    [
        (-0.005, FIFTEEN, "On average you lose $5.25 an hour at $15."),
        (0.001, FIFTEEN, "On average you win $1.05 an hour at $15."),
        (-0.02, NO_STAKES, "If it were, you would lose 1.40 bets an hour on average."),
    ],
)
def test_what_an_hour_comes_to(game_with, edge, limits, said):
    assert hourly.hourly_result(game_with(edge, edge, limits)).endswith(said)


@pytest.mark.parametrize(
    ("changes", "subject"),
    [
        ({"decks": 8, "hit_soft_17": True, "penetration": 0}, "Changing these 2 rules"),
        ({"max_hands": 2, "resplit_aces": False}, "Splitting to 2 hands"),
        ({"penetration": 0.5, "insurance": False}, ""),
    ],
)
def test_only_changes_that_move_the_edge_are_named(game_with, changes, subject):
    said = hourly.cost_of_changes(game_with(-0.01, -0.02, FIFTEEN, **changes))
    assert said.partition(" costs")[0] == subject


def test_every_other_rule_has_words():
    assert set(RULE_NAMES) - set(hourly.SUBJECTS) == {"penetration", "insurance", "even_money"}
