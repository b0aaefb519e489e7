from itertools import pairwise
from random import Random

import pytest

from games.engine.cards import DECK, parse_cards
from games.strategy.counting import HI_LO, SYSTEMS
from games.strategy.drills import count_questions
from games.strategy.drills.count_questions import CardsQuestion, TrayQuestion, TrueCountQuestion


@pytest.mark.parametrize(
    ("system", "counts"),
    [("hi-lo", [3, 2, 2, 1]), ("omega-2", [4, 2, 1, 1]), ("halves", [3.5, 2.5, 2, 1])],
)
def test_each_card_adds_its_tag_to_the_count_before(system, counts):
    assert CardsQuestion(SYSTEMS[system], parse_cards("5H KS 9D AC"), 2).counts == counts


def test_the_count_carries_on_from_burst_to_burst():
    bursts = count_questions.bursts(Random(1), HI_LO)
    assert bursts[0].count_before == 0
    assert all(after.count_before == before.answer for before, after in pairwise(bursts))


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_countdown_ends_on_the_opposite_of_the_held_cards_tag(system):
    for seed in range(20):
        question = count_questions.countdown(Random(seed), system)
        assert sorted([*question.cards, question.held_back]) == sorted(DECK)
        assert question.answer == -count_questions.tag_of(question.held_back, system)


@pytest.mark.parametrize(
    ("running", "decks_left", "true"),
    [(7, 2.5, 2), (-7, 2, -4), (-6, 2, -3), (-1, 5.5, -1), (1, 5.5, 0), (1.5, 0.75, 2)],
)
def test_a_true_count_is_rounded_down(running, decks_left, true):
    assert TrueCountQuestion(running, decks_left).answer == true


def test_an_estimate_is_right_within_half_a_step():
    tray = TrayQuestion(decks=6, discards=133)
    assert [each for each in (2.5, 3, 3.4, 3.5, 4) if tray.accepts(each)] == [3.4, 3.5]


@pytest.mark.parametrize("decks", range(1, 9))
def test_a_tray_is_never_empty_full_or_the_same_twice_running(decks):
    for seed in range(20):
        trays = count_questions.trays(Random(seed), decks)
        assert all(0 < tray.answer < decks and tray.accepts(tray.answer) for tray in trays)
        assert all(before.answer != after.answer for before, after in pairwise(trays))
