"""Answers that arrive together."""

from functools import partial

from games.engine.moves import Action
from games.models import Course, Exam, Mastery
from games.services.course import answers, exams
from tests.threads import at_once


def test_an_answer_sent_four_times_at_once_counts_once(transactional_db, ada):
    answer = partial(answers.record, ada, "hard13-6", "stand", reviews=0, is_right=True)
    assert sorted(at_once([answer] * 4)) == [False, False, False, True]
    assert (Course.objects.get().asked, Mastery.objects.get().reviews) == (1, 1)


def test_an_exam_starts_once_and_takes_one_answer_to_a_hand(transactional_db, ada):
    at_once([partial(exams.start, ada)] * 4)
    answer = partial(exams.answer, ada, Exam.objects.get().pk, 0, Action.STAND)
    assert at_once([answer] * 4).count("stale") == 3
    assert len(Exam.objects.get().answers) == 1
