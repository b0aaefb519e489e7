import pytest
from django.contrib.sessions.models import Session

from games.models import Bet, Course, Exam, LedgerEntry, Mastery, Player, Totals
from games.services import accounts
from games.services.course import exams
from tests.course import answer, choose, course_of, form_of, later, play_for, words

pytestmark = pytest.mark.usefixtures("db")

HARD = "/learn/course/hard/hands/"
REVIEW = "/learn/course/review/hands/"
HTMX = {"HX-Request": "true"}


def test_a_new_course_has_nothing_due(as_ada, client):
    assert course_of(as_ada) == {"cells": 360, "mastered": 0, "due": [], "exam": None}
    assert client.get("/api/course/").status_code in (401, 403)


@pytest.mark.parametrize("lesson", ["hard", "soft", "pairs", "surrender", "mix"])
def test_looking_makes_no_guest(client, lesson):
    assert "Play the hands" in words(client.get(f"/learn/course/{lesson}/"))
    assert "What is your play?" in words(client.get(f"/learn/course/{lesson}/hands/"))
    assert not Player.objects.exists()
    assert not Session.objects.exists()


def test_a_lesson_has_only_its_own_rules_of_thumb(client):
    page = words(client.get("/learn/course/surrender/"))
    assert "Surrender hard 16" in page
    assert "Hard 15 against an ace: surrender if you can" in page
    assert "Split aces" not in page


def test_a_first_answer_makes_a_guest_whose_score_and_hand_survive_a_reload(client):
    answer(client, HARD)
    _, reply = answer(client, HARD, right=False)
    assert "Not quite." in words(reply)
    assert "on a $100 bet on average" in words(reply)
    assert "%" in reply.context["reason"]
    pages = [client.get(HARD) for _ in range(2)]
    assert "1 of 2 right" in words(pages[1])
    assert pages[0].context["question"] == pages[1].context["question"]
    assert Player.objects.get().is_guest


def test_a_right_answer_brings_the_next_hand_with_it(as_ada):
    first, reply = answer(as_ada, HARD)
    assert "Right." in words(reply)
    assert reply.context["question"].cell != first.cell
    assert course_of(as_ada)["mastered"] == 1


@pytest.mark.parametrize("headers", [{}, HTMX])
def test_an_answer_sent_twice_counts_once_and_cannot_be_put_right(as_ada, headers):
    page = as_ada.get(HARD)
    for right in (False, False, True):
        form = form_of(page) | {"answer": play_for(page.context["question"], right=right)}
        reply = as_ada.post(HARD, form, headers=headers, follow=True)
    assert "already answered this hand" in words(reply)
    assert "0 of 1 right" in words(reply)
    assert course_of(as_ada)["mastered"] == 0


def test_two_tabs_on_different_hands_both_count(as_ada):
    other = as_ada.get("/learn/course/soft/hands/")
    answer(as_ada, HARD)
    form = form_of(other) | {"answer": other.context["question"].book}
    assert "2 of 2 right" in words(as_ada.post("/learn/course/soft/hands/", form, follow=True))


@pytest.mark.parametrize("headers", [{}, HTMX])
@pytest.mark.parametrize(
    ("change", "said"),
    [({"asked": "x"}, "without its hand"), ({"answer": "insure"}, "not on offer")],
)
def test_a_bad_answer_is_explained_and_not_counted(as_ada, change, said, headers):
    form = form_of(as_ada.get(HARD)) | {"answer": "hit"} | change
    assert said in words(as_ada.post(HARD, form, headers=headers, follow=True))
    assert not Mastery.objects.exists()


def test_a_hand_from_before_a_change_of_game_is_not_counted(as_ada, ada):
    form = form_of(as_ada.get(HARD)) | {"answer": "hit"}
    choose(ada, "single-deck")
    assert "you have since changed" in words(as_ada.post(HARD, form, follow=True))
    assert not Mastery.objects.exists()


def test_what_was_met_falls_due_and_is_reviewed(as_ada):
    missed, _ = answer(as_ada, HARD, right=False)
    known, _ = answer(as_ada, HARD)
    assert course_of(as_ada)["due"] == []
    with later(minutes=2):
        assert course_of(as_ada)["due"] == [missed.cell.key]
        assert "Hard totals next. 1 hand is due for review." in words(as_ada.get("/"))
    with later(days=3):
        assert set(course_of(as_ada)["due"]) == {missed.cell.key, known.cell.key}
        assert "0 of 0 right" in words(as_ada.get(REVIEW))
        assert answer(as_ada, REVIEW)[0].cell == missed.cell
        question, reply = answer(as_ada, REVIEW)
        assert question.cell == known.cell
        assert "Nothing is due" in words(reply)


def test_a_lesson_ends_and_leads_to_the_next(as_ada):
    path = "/learn/course/surrender/hands/"
    replies = [words(answer(as_ada, path)[1]) for _ in range(15)]
    assert "You know this lesson." not in replies[0]
    assert "You know this lesson." in replies[-1]
    assert "hard totals" in replies[-1]
    assert "Surrender When half a bet is the best you can do. Done" in words(as_ada.get("/learn/"))
    assert as_ada.get("/learn/").text.count("> mastered<") == 15


def test_changing_game_keeps_what_the_two_charts_share(as_ada, ada):
    for _ in range(15):
        answer(as_ada, "/learn/course/surrender/hands/")
    choose(ada, "las-vegas")
    assert course_of(as_ada)["mastered"] == 15 - 7  # Vegas Strip surrenders seven of them.
    choose(ada, "vegas-strip")
    assert course_of(as_ada)["mastered"] == 15


def test_a_game_without_a_lesson_says_so(as_ada, ada):
    choose(ada, "classic")
    assert course_of(as_ada)["cells"] == 260
    for path in ("pairs/", "pairs/hands/"):
        reply = as_ada.get(f"/learn/course/{path}", follow=True)
        assert "Your game has no use for the lesson “Pairs”." in words(reply)
    assert as_ada.get("/learn/course/juggling/").status_code == 404


def test_a_cell_has_one_row_whatever_the_game(as_ada, ada):
    path = "/learn/course/mix/hands/"
    for casino in ("vegas-strip", "classic", "single-deck"):
        choose(ada, casino)
        cells = [answer(as_ada, path, right=False)[0].cell.key for _ in range(3)]
        assert ada.masteries.filter(key__in=cells).count() == len(set(cells))
    assert Course.objects.get().answers == 9


def test_progress_survives_signing_up_and_goes_with_the_account(client):
    answer(client, HARD)
    guest = Player.objects.get()
    exams.start(guest)
    form = {
        "username": "mira",
        "password1": "two black queens",
        "password2": "two black queens",
    }
    client.post("/account/sign-up/", form)
    assert client.get("/api/me/").json()["name"] == "mira"
    assert course_of(client)["mastered"] == 1
    accounts.delete_account(guest)
    assert [model.objects.count() for model in (Course, Mastery, Exam)] == [0, 0, 0]


def test_a_lesson_touches_no_wallet_or_statistics(as_ada):
    before = LedgerEntry.objects.count()
    answer(as_ada, HARD, right=False)
    assert LedgerEntry.objects.count() == before
    assert not Bet.objects.exists()
    assert not Totals.objects.exists()
