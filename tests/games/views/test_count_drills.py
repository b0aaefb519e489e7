"""The front page of counting, and rounds of its drills."""

import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils.html import strip_tags

from games.display.amounts import signed
from games.engine.cards import card_name
from games.models import Casino, DrillRun, Game, Player
from games.services.course import drill_runs, enrolment
from games.services.my_game import choose_game
from games.strategy.counting import SYSTEMS
from tests.forms import Browser

FRONT = "/learn/count/"


def words(reply):
    page = re.sub(r"<template.*</template>", "", reply.text, flags=re.S)
    return " ".join(strip_tags(page).split())


class Round:
    """A round that began ten minutes ago, so that any fair time is possible."""

    def __init__(self, client, drill, query="", **form):
        self.client = client
        self.url = client.post(f"{FRONT}{drill}/{query}", form).url
        self.rows = DrillRun.objects.filter(pk=self.url.split("=")[1])
        self.rows.update(started_at=F("started_at") - timedelta(minutes=10))
        self.questions = self.run.questions

    @property
    def run(self):
        return self.rows.get()

    def send(self, number, answer, milliseconds=30_000, follow=True):
        form = {"number": number, "answer": answer, "milliseconds": milliseconds}
        return self.client.post(self.url, form, follow=follow)

    def play(self, milliseconds=30_000, wrong=0):
        for number, question in enumerate(self.questions, 1):
            self.send(number, question.answer + (number <= wrong), milliseconds, follow=False)
        return self.client.get(self.url)


def test_looking_makes_no_guest_and_no_round(client, db):
    for page in ("", "flash/", "countdown/", "decks/", "true/", "flash/?untimed=1"):
        assert client.get(FRONT + page).status_code == 200
    assert not Player.objects.exists()
    assert not DrillRun.objects.exists()


def test_a_stranger_chooses_a_system_and_sees_its_tags(db):
    browser = Browser()
    page = browser.post(FRONT, browser.form(FRONT, system="halves"), follow=True)
    assert Player.objects.get().count_system == "halves"
    assert re.search(r'<dt>\+1.5</dt><dd><span class="mini"><[^>]*"5 of hearts"', page.text)


def test_an_unknown_system_or_speed_is_refused_and_makes_no_guest(client, db):
    assert "Choose one of the systems." in client.post(FRONT, {"system": "ko"}).text
    assert "Choose one of the speeds." in client.post(f"{FRONT}flash/", {"speed": 9000}).text
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    ("drill", "result"),
    [
        ("flash", "5 of 5 at 60 cards a minute, in pairs"),
        ("countdown", "Right in 30.0 s"),
        ("decks", "10 of 10 in 300.0 s"),
        ("true", "10 of 10 in 300.0 s"),
    ],
)
def test_a_round_sets_a_best_and_touches_no_wallet(as_ada, ada, drill, result):
    wallets = list(ada.wallets.values())
    page = Round(as_ada, drill, speed=60, in_pairs="on").play()
    assert f"★ Personal best {result}" in words(page)
    assert result in words(as_ada.get(FRONT))
    assert list(ada.wallets.values()) == wallets


def test_a_wrong_count_shows_every_card_with_its_tag_and_the_count_so_far(as_ada):
    as_ada.post(FRONT, {"system": "halves"})
    round_ = Round(as_ada, "flash", speed=60)
    question = round_.questions[0]
    page = round_.send(1, "−40")
    assert f"Not quite. The count is {signed(question.answer)}. You said −40." in words(page)
    count = 0
    shown = re.findall(r'<li><span class="card" role="img" aria-label="(.*?)"(.*?)</li>', page.text)
    for card, (name, markup) in zip(question.cards, shown, strict=True):
        tag = SYSTEMS["halves"].tags[min("A23456789TJQK".index(card[0]), 9)]
        count += tag
        assert name == card_name(card)
        assert strip_tags(markup).endswith(f"tag {signed(tag)} count {signed(count)}")


def test_an_answer_sent_twice_counts_once(as_ada):
    round_ = Round(as_ada, "true")
    replies = [round_.send(1, round_.questions[0].answer, 1500) for _ in range(2)]
    assert words(replies[0]) == words(replies[1])
    assert (len(round_.run.answers), round_.run.right, round_.run.milliseconds) == (1, 1, 1500)


def test_answering_again_after_the_working_sets_no_best(as_ada):
    round_ = Round(as_ada, "countdown")
    round_.play(wrong=1)
    page = words(round_.send(1, round_.questions[0].answer))
    assert "your first answer stands" in page
    assert "None yet" in page
    assert round_.run.right == 0


def test_a_question_cannot_be_skipped_or_its_working_seen_early(as_ada):
    round_ = Round(as_ada, "true")
    round_.send(2, 1)
    assert round_.run.answers == []
    assert 'id="verdict"' not in as_ada.get(f"{round_.url}&answered=1").text


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [("<b>", "is not a number"), (" ", "Type your answer first."), ("2,5", "Round it down")],
)
def test_a_slip_of_the_finger_is_explained_and_not_counted(as_ada, typed, complaint):
    round_ = Round(as_ada, "true")
    reply = round_.send(1, typed)
    assert reply.status_code == 400
    assert complaint in words(reply)
    assert 'value="<b>"' not in reply.text
    assert round_.run.answers == []


@pytest.mark.parametrize(
    ("drill", "milliseconds"),
    [
        ("countdown", 4000),
        ("countdown", 11 * 60_000),
        ("countdown", ""),
        ("countdown", -5),
        ("countdown", "9" * 30),
        ("flash", 6000),
        ("true", 50),
    ],
)
def test_an_impossible_time_sets_no_best(as_ada, drill, milliseconds):
    page = words(Round(as_ada, drill, speed=60).play(milliseconds))
    assert "Right. The" in page
    assert "so it sets no best" in page
    assert "None yet" in page


def test_an_untimed_round_has_a_best_of_its_own_and_never_a_time(as_ada):
    Round(as_ada, "countdown").play(40_000)
    untimed = Round(as_ada, "countdown", "?untimed=1")
    untimed.play(9000)
    assert untimed.run.milliseconds is None
    front = words(as_ada.get(FRONT))
    assert "Personal best · Hi-Lo Right in 40.0 s" in front
    assert "Personal best · Hi-Lo, untimed Right" in front


def test_more_right_answers_beat_any_speed(as_ada):
    Round(as_ada, "flash", speed=30).play()
    assert "This round 4 of 5" in words(Round(as_ada, "flash", speed=240).play(wrong=1))
    assert "★ Personal best" in words(Round(as_ada, "flash", speed=60).play())


def test_each_system_has_its_own_bests_but_trays_are_shared(as_ada):
    Round(as_ada, "countdown").play(20_000)
    Round(as_ada, "decks").play(2000)
    as_ada.post(FRONT, {"system": "zen"})
    assert "★ Personal best" in words(Round(as_ada, "countdown").play(50_000))
    front = words(as_ada.get(FRONT))
    assert "Zen Right in 50.0 s" in front
    assert "Right in 20.0 s" not in front
    assert "6 decks 10 of 10 in 20.0 s" in front


def test_a_round_keeps_the_system_that_it_began_in(as_ada):
    round_ = Round(as_ada, "flash", speed=60)
    as_ada.post(FRONT, {"system": "halves"})
    assert "Hi-Lo 5 of 5" in words(round_.play())


def test_the_chart_draws_each_round_to_scale(as_ada):
    for seconds in (40, 30, 10):
        Round(as_ada, "countdown").play(seconds * 1000)
    assert 'points="0.0,0.0 50.0,25.0 100.0,75.0 "' in as_ada.get(FRONT).text


def test_old_rounds_are_dropped_but_never_the_best(as_ada, ada, monkeypatch):
    monkeypatch.setattr(drill_runs, "RUNS_KEPT", 2)
    monkeypatch.setattr(drill_runs, "UNFINISHED_KEPT", 1)
    for seconds in (30, 20, 41, 42, 43):
        Round(as_ada, "countdown").play(seconds * 1000)
    dropped = Round(as_ada, "true")
    Round(as_ada, "true")
    kept = ada.drill_runs.order_by("pk").values_list("milliseconds", flat=True)
    assert list(kept) == [20_000, 42_000, 43_000, 0]
    assert "not among those kept" in words(dropped.send(1, 2))
    enrolment.forget(ada)
    assert not DrillRun.objects.exists()


def test_a_round_is_its_players_alone(as_ada, as_bob, client):
    round_ = Round(as_ada, "true")
    for other in (as_bob, client):
        assert other.get(round_.url).status_code == 404
        assert other.post(round_.url, {"number": 1, "answer": 1}).status_code == 404
    assert round_.run.answers == []


def test_a_round_left_half_way_can_be_carried_on(as_ada):
    round_ = Round(as_ada, "true")
    round_.send(1, 0)
    assert f'href="{round_.url}">Carry on' in as_ada.get(f"{FRONT}true/").text
    assert 'name="number" value="2"' in as_ada.get(round_.url).text


def test_the_words_beside_a_timed_tray_do_not_depend_on_its_pile(as_ada):
    pages = []
    for seed in (1, 2, 3):
        round_ = Round(as_ada, "decks")
        round_.rows.update(seed=seed)
        pages.append(as_ada.get(round_.url))
    assert len({re.search(r'class="tray__shade" d="(.*?)"', page.text)[1] for page in pages}) == 3
    assert len({words(page) for page in pages}) == 1


def test_an_untimed_tray_can_be_worked_out_from_its_words(as_ada):
    round_ = Round(as_ada, "decks", "?untimed=1")
    for number in range(1, 11):
        page = words(as_ada.get(round_.url))
        full, pile = map(int, re.findall(r"(\d+) mm", page))
        round_.send(number, round(12 * (1 - pile / full)) / 2, follow=False)
    assert round_.run.right == 10


def test_the_held_card_is_not_sent_until_the_answer(as_ada):
    round_ = Round(as_ada, "countdown")
    picture = f"#card-{round_.questions[0].held_back}"
    assert picture not in as_ada.get(round_.url).text
    assert picture in round_.play().text


def test_the_tray_holds_the_decks_of_my_game(as_ada, ada):
    Round(as_ada, "decks").play(2000)
    choose_game(ada, Game.at(Casino.objects.get(slug="classic")))
    page = words(as_ada.get(Round(as_ada, "decks").url))
    assert "Full, it holds 1 deck " in page
    assert "to the nearest ¼" in page
    assert "10 of 10" not in words(as_ada.get(FRONT))
