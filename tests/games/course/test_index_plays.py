from random import Random

import pytest

from games.engine.rules import Rules
from games.models import Casino
from games.selectors.coach.books import book_for
from games.selectors.coach.indices import indices_for
from games.services import coach
from games.strategy.counting import HI_LO
from games.strategy.drills.index_plays import deal_for_index, index_question
from games.strategy.indices import Playbook
from tests.course import answer, course_of, form_of, later, words

pytestmark = pytest.mark.usefixtures("db")

PATH = "/learn/count/indices/"


@pytest.fixture
def rules(db) -> Rules:
    return Casino.objects.get(slug="vegas-strip").house_rules


def test_every_question_turns_on_its_own_index(rules):
    plays = indices_for(rules, HI_LO)
    playbook = Playbook(book_for(rules), plays)
    for play in plays:
        dealt, _ = deal_for_index(play, Random(1))
        at_index = index_question(playbook, play, dealt, play.true_count)
        below = index_question(playbook, play, dealt, play.true_count - 1)
        assert at_index.accepts(play.action), play
        assert not below.accepts(play.action), play
        assert len(below.legal) > 1


def test_the_most_valuable_come_first_and_a_mistake_comes_back(as_ada, rules):
    plays = indices_for(rules, HI_LO)
    first, reply = answer(as_ada, PATH, right=False)
    assert "Insurance: insure at +3 or more, and not below." in words(reply)
    rest = [answer(as_ada, PATH)[0].play for _ in range(2)]
    assert [first.play, *rest] == list(plays[:3])
    with later(minutes=2):
        page = as_ada.get(PATH)
        assert page.context["question"].play == first.play
        assert f"3 of {len(plays)} met, 1 due" in words(page)
        assert course_of(as_ada) == {"cells": 360, "mastered": 0, "due": [], "exam": None}


@pytest.mark.soak
def test_each_system_has_its_own_indices(as_ada, ada):
    answer(as_ada, PATH)
    form = form_of(as_ada.get(PATH)) | {"answer": "hit"}
    coach.choose(ada, ada.coach, shows_count=False, count_system="zen")
    page = words(as_ada.post(PATH, form, follow=True))
    assert "you have since changed" in page
    assert "Zen. What is your play?" in page
    assert " 0 of " in page.partition("What is your play?")[2]
