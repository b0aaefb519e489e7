import doctest
import random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from games.engine.errors import Invalid
from games.engine.legality import legal_actions
from games.engine.moves import Action
from games.engine.rules import Rules
from games.strategy.counting import running_count, true_count
from games.strategy.position import Position, check_playable, full_shoe, unseen_after
from games.strategy.values import action_values, best_of, dealer_bust_chance, insurance_value
from tests.notation import CLASSIC
from tests.server import ROOT
from tests.simulation import decisions, rounds

pytestmark = pytest.mark.filterwarnings("error")

LIBERAL = Rules(decks=1, penetration=0.85, double_after_split=True, max_hands=4, surrender=True)


def check_in_range(position):
    for action, value in action_values(position).items():
        most = {Action.DOUBLE: 2, Action.SPLIT: 2 * position.rules.max_hands}.get(action, 1)
        assert abs(value) <= most + 1e-9, position
    assert 0 <= dealer_bust_chance(position) <= 1


@pytest.mark.parametrize(
    "rules", [LIBERAL, Rules(**CLASSIC | {"penetration": 0.85})], ids=["liberal", "classic"]
)
def test_every_decision_down_to_the_last_cards_has_a_value_for_what_the_engine_allows(rules):
    chance = random.Random(1)
    for history in rounds(rules, 400, lambda r: chance.choice(legal_actions(r, 0)), chance):
        for (position, _), (_, round_) in zip(decisions(history, True), history, strict=False):
            if round_.turn:
                assert set(action_values(position)) == set(legal_actions(round_, 0))
                check_in_range(position)


@given(
    hand=st.sampled_from([(1, 1), (2, 2), (8, 8), (10, 10), (10, 6), (1,) * 20]),
    up=st.integers(1, 10),
    unseen=st.tuples(*[st.sampled_from([0, 0, 0, 1, 2, 28])] * 10),
)
def test_lopsided_shoes_have_values_too(hand, up, unseen):
    position = Position(Rules(decks=8, max_hands=4, double_after_split=True), hand, up, unseen)
    try:
        check_playable(position, "unseen")
    except Invalid:
        assume(False)
    check_in_range(position)


@pytest.mark.parametrize(("hand", "split"), [((1, 10), False), ((10, 6, 9), False), ((1, 5), True)])
def test_a_finished_hand_has_no_values(hand, split):
    assert action_values(Position(Rules(), hand, 5, full_shoe(6), split, 1 + split)) == {}


def test_insurance_breaks_even_when_a_third_of_the_cards_are_tens():
    assert insurance_value((2,) * 9 + (9,)) == 0
    assert insurance_value(unseen_after(1, [1, 5, 6])) == pytest.approx(2 * 16 / 49 - 33 / 49)


def test_ties_go_to_the_quieter_action():
    assert best_of({Action.HIT: 0.1 + 0.2, Action.STAND: 0.3}) is Action.STAND
    assert best_of({Action.SURRENDER: -0.5, Action.SPLIT: -0.5}) is Action.SPLIT
    assert best_of({Action.INSURE: 0, Action.DECLINE: 0}) is Action.DECLINE
    assert best_of({Action.STAND: 0.3, Action.HIT: 0.300001}) is Action.HIT


def test_low_cards_raise_the_count_and_high_ones_lower_it():
    unseen = unseen_after(1, [2, 3, 4, 5, 6] * 3 + [7, 8, 9] * 2 + [10, 10, 10, 1, 1])
    assert running_count(1, unseen) == 10
    assert true_count(1, unseen) == 20


def test_the_example_in_the_docs():
    results = doctest.testfile(str(ROOT / "docs" / "strategy.md"), module_relative=False)
    assert results.attempted
    assert not results.failed
