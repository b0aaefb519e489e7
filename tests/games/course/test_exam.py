from random import Random
from urllib.parse import parse_qs, urlsplit

import pytest

from games.models import Exam, Mastery
from games.selectors.course.exams import question_in
from games.selectors.course.syllabuses import syllabus_for
from games.services.course import exams
from tests.course import answer, choose, course_of, form_of, play_for, words

EXAM = "/learn/exam/"


@pytest.fixture(autouse=True)
def _same_hands(monkeypatch):
    """On a few hands, such as 5 7 4 against a ten, no answer is wrong."""
    monkeypatch.setattr(exams, "SystemRandom", lambda: Random(1))


def sit(player, wrong=(), hands=100):
    exams.start(player)
    exam = player.exams.get(finished_at=None)
    for number in range(hands):
        play = play_for(question_in(exam, number), right=number not in wrong)
        exams.answer(player, exam.pk, number, play)
    exam.refresh_from_db()
    return exam


def test_nothing_is_said_or_changed_until_the_end(as_ada):
    assert "Are you ready?" in words(as_ada.get(EXAM))
    as_ada.post(f"{EXAM}start/")
    _, reply = answer(as_ada, EXAM, right=False)
    assert "Hand 2 of 100" in words(reply)
    assert not {"Right.", "quite.", "costs"} & set(words(reply).split())
    assert course_of(as_ada) == {"cells": 360, "mastered": 0, "due": [], "exam": None}


def test_starting_twice_or_answering_twice_counts_once(as_ada):
    as_ada.post(f"{EXAM}start/")
    page = as_ada.get(EXAM)
    for right in (False, True):
        form = form_of(page) | {"answer": play_for(page.context["question"], right=right)}
        reply = as_ada.post(EXAM, form, follow=True)
        as_ada.post(f"{EXAM}start/")
    assert "Hand 1 was already answered, and your first answer stands." in words(reply)
    exam = Exam.objects.get()
    assert (len(exam.answers), exam.right) == (1, 0)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"answer": "insure"}, "You cannot insure"),
        ({"number": "x"}, "did not name a hand"),
        ({"exam": "9" * 30}, "did not name a hand"),
        ({"exam": "999999"}, "an exam that is over"),
    ],
)
def test_a_bad_answer_is_explained(as_ada, ada, change, said):
    sit(ada, hands=0)
    form = form_of(as_ada.get(EXAM)) | {"answer": "hit"} | change
    assert said in words(as_ada.post(EXAM, form, follow=True))
    assert Exam.objects.get().answers == []


def test_nobody_else_can_answer_or_give_it_up(as_ada, as_bob, client, ada):
    sit(ada, hands=0)
    form = form_of(as_ada.get(EXAM)) | {"answer": "hit"}
    as_bob.post(EXAM, form)
    as_bob.post(f"{EXAM}give-up/", form)
    assert "You are signed out" in words(client.post(EXAM, form, follow=True))
    assert Exam.objects.get().answers == []
    as_ada.post(f"{EXAM}give-up/", form)
    assert not Exam.objects.exists()


def test_a_failed_exam_says_what_it_would_cost_and_what_remains(as_ada, ada):
    exam = sit(ada, wrong=range(6), hands=99)
    answer(as_ada, EXAM)
    page = as_ada.get(EXAM)
    missed = [question_in(exam, number) for number in range(6)]
    bets = sum(each.cost_of(play_for(each, right=False)) for each in missed) / 100
    bets *= syllabus_for(exam.rules).decisions_a_round
    report = page.context["report"]
    assert "Not ready yet. 94 of 100 right" in words(page)
    assert float(report.cost.lstrip("$")) == pytest.approx(bets * 70 * 15, abs=0.5)
    assert "an hour of 70 rounds at $15" in words(page)
    assert len(report.corrections) == 6

    course = course_of(as_ada)
    assert course["exam"] == 0.94
    assert set(course["due"]) == {each.cell.key for each in missed}
    assert report.remaining == 360 - course["mastered"]
    assert report.first_remaining[0] in {each.cell.name for each in missed}

    trip = urlsplit(report.trip_url)
    assert trip.path == "/learn/trip/vegas-strip/"
    assert parse_qs(trip.query) == {
        "mistakes": [f"{100 * bets:.2f}"],
        "pace": ["70"],
        "bet": ["15"],
    }


def test_a_pass_holds_for_its_own_chart_and_only_the_last_exam_is_kept(as_ada, ada):
    sit(ada, wrong=range(30))
    assert "The review has the others too." in words(as_ada.get(EXAM))
    sit(ada, wrong=range(5))
    assert Exam.objects.get().right == 95
    assert "You are ready." in words(as_ada.get(EXAM))
    assert "You are ready for a real table." in words(as_ada.get("/learn/"))
    choose(ada, "classic")
    page = words(as_ada.get(EXAM))
    assert "Your last exam was for another game." in page
    assert "under the rules of the exam" in page
    assert "You are ready" not in words(as_ada.get("/learn/"))
    assert Mastery.objects.count() <= 360
