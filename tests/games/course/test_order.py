from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random
from statistics import mean

import pytest

from games.engine.rules import Rules
from games.selectors.course.syllabuses import syllabus_for
from games.strategy.chart import cell_of
from games.strategy.course import order
from games.strategy.course.exam import PASS_MARK, draw_hands
from games.strategy.course.memory import after_answer
from games.strategy.course.syllabus import Item
from games.strategy.position import ranks_of
from tests.notation import CLASSIC

NOW = datetime(2026, 3, 1, tzinfo=UTC)
STRIP = Rules(hit_soft_17=True, double_after_split=True, max_hands=4, surrender=True)
THREE = {key: Item("hit", weight, key) for key, weight in {"a": 9, "b": 3, "c": 1}.items()}


def met(*, right, minutes_ago):
    return after_answer(None, NOW - timedelta(minutes=minutes_ago), is_right=right)


def drawn(items, memories, times=400):
    random = Random(1)
    return Counter(order.draw_key(items, memories, NOW, random) for _ in range(times))


def test_a_cell_weighs_by_how_often_it_is_dealt_and_what_its_mistake_costs():
    weights = {key: item.weight for key, item in syllabus_for(Rules()).items.items()}
    assert weights["hard17-10"] > 3 * weights["hard17-9"]  # Four times as many cards are tens.
    assert weights["hard13-6"] > 1.5 * weights["hard12-4"]  # The second is nearly a toss-up.
    assert min(weights.values()) > 0


def test_the_lessons_follow_the_rules():
    assert list(syllabus_for(STRIP).lessons) == ["hard", "soft", "pairs", "surrender", "mix"]
    assert list(syllabus_for(Rules(**CLASSIC)).lessons) == ["hard", "soft", "mix"]
    lessons = syllabus_for(STRIP).lessons
    assert "hard16-10" not in lessons["hard"]
    assert {"hard16-10", "hard14-10", "pair8-1"} <= set(lessons["surrender"])


def test_new_items_are_drawn_by_weight():
    counts = drawn(THREE, {})
    assert counts["a"] > 2 * counts["b"] > 4 * counts["c"] > 0


def test_a_mistake_waits_a_minute_and_then_comes_before_anything_new():
    assert "c" not in drawn(THREE, {"c": met(right=False, minutes_ago=0.5)})
    assert set(drawn(THREE, {"c": met(right=False, minutes_ago=1)})) == {"c"}


def test_what_is_mastered_waits_until_it_is_due():
    assert "a" not in drawn(THREE, {"a": met(right=True, minutes_ago=60)})
    assert "a" in drawn(THREE, {"a": met(right=True, minutes_ago=3 * 24 * 60)})


def test_with_nothing_due_or_new_no_hand_is_asked_twice_running():
    memories = {key: met(right=True, minutes_ago=ago) for ago, key in enumerate(THREE)}
    assert set(drawn(THREE, memories)) == {"b", "c"}
    assert order.most_valuable_key(THREE, memories, NOW) == "c"


def test_the_most_valuable_new_item_comes_first():
    assert order.most_valuable_key(THREE, {}, NOW) == "a"
    assert order.most_valuable_key(THREE, {"a": met(right=True, minutes_ago=1)}, NOW) == "b"


@pytest.mark.parametrize("rules", [STRIP, Rules(decks=1), Rules(**CLASSIC)])
def test_an_exam_deals_hands_as_a_table_does(rules):
    syllabus = syllabus_for(rules)
    hands = [hand for seed in range(20) for hand in draw_hands(syllabus, Random(seed))]
    assert len(hands) == 2000
    assert all(len(set(hand)) == len(hand) for hand in hands)
    assert mean(hand[0][0] in "TJQK" for hand in hands) == pytest.approx(0.33, abs=0.05)
    assert 1.2 < syllabus.decisions_a_round < 1.5


class Learner:
    """Knows 60% of the chart, and learns a cell from seven corrections in ten."""

    def __init__(self, items, seed):
        self.random = Random(seed)
        self.known = {key for key in items if self.random.random() < 0.6}

    def answer(self, key):
        is_right = key in self.known
        if not is_right and self.random.random() < 0.7:
            self.known.add(key)
        return is_right

    def passes(self, exam):
        return sum(key in self.known for key in exam) >= PASS_MARK


def questions_to_pass(choose, seed):
    """A question takes five seconds. The learner sits an exam after every 25."""
    syllabus = syllabus_for(STRIP)
    learner = Learner(syllabus.items, seed)
    random = Random(seed)
    memories = {}
    asked = 0
    while not learner.passes(exam_cells(syllabus, random)):
        for _ in range(25):
            asked += 1
            now = NOW + timedelta(seconds=5 * asked)
            key = choose(syllabus.items, memories, now, random)
            memories[key] = after_answer(memories.get(key), now, is_right=learner.answer(key))
    return asked


def exam_cells(syllabus, random):
    hands = [ranks_of(hand) for hand in draw_hands(syllabus, random)]
    return [cell_of(tuple(hand), up, may_split=True) for up, *hand in hands]


def any_cell(items, memories, now, random):
    return random.choice(list(items))


def test_a_learner_passes_sooner_than_with_cells_drawn_at_random():
    by_course = mean(questions_to_pass(order.draw_key, seed) for seed in range(8))
    at_random = mean(questions_to_pass(any_cell, seed) for seed in range(8))
    assert by_course < 0.75 * at_random
