"""The counting drills, by keys, by touch and without scripts."""

from datetime import timedelta

import pytest
from django.db.models import F
from playwright.sync_api import expect

from games.engine.cards import card_name
from games.models import DrillRun

from .pages import ALL_SIZES, PHONE, SIDEWAYS_SIZES, SMALL_PHONE

FRONT = "/learn/count/"


def start(visitor):
    """Returns the round's questions. The server is made to allow for a clock put forward."""
    visitor.button("Start").click()
    visitor.page.wait_for_url("**round=*")
    DrillRun.objects.update(started_at=F("started_at") - timedelta(minutes=10))
    return DrillRun.objects.latest("pk").questions


def stop_the_clock(visitor):
    visitor.page.clock.install(time=0)
    visitor.page.clock.pause_at(1000)


def type_answer(visitor, answer):
    expect(visitor.page.locator("#typed")).to_be_focused()
    visitor.page.keyboard.type(f"{answer:g}\n")
    expect(visitor.page.locator("#verdict")).to_be_visible()


def showing(visitor):
    return visitor.cards(".flash__card:not([hidden])")


def test_pairs_are_flashed_at_the_chosen_speed_and_a_perfect_round_offers_more(visit):
    visitor = visit()
    page = visitor.page
    stop_the_clock(visitor)
    page.goto(f"{FRONT}flash/")
    page.get_by_label("Speed").select_option("60")
    page.get_by_label("In pairs").check()
    questions = start(visitor)

    page.clock.run_for(1000)
    names = [card_name(card) for card in questions[0].cards]
    for first in range(0, len(names), 2):
        assert showing(visitor) == names[first : first + 2]
        expect(page.locator("#typed")).to_be_disabled()
        page.clock.run_for(2000)
    assert showing(visitor) == []
    type_answer(visitor, questions[0].answer)
    for question in questions[1:]:
        page.keyboard.press("Enter")
        page.clock.run_for(13_000)
        type_answer(visitor, question.answer)

    visitor.sees("Personal best", "#verdict")
    page.reload()
    visitor.sees("5 of 5 at 60 cards a minute, in pairs", "#verdict")
    with page.expect_navigation():
        visitor.button("Faster").click()
    assert list(DrillRun.objects.order_by("pk").values_list("speed", "in_pairs")) == [
        (60, True),
        (90, True),
    ]


def test_a_deck_is_turned_by_taps_and_keys_and_a_reload_does_not_reset_its_clock(visit):
    visitor = visit(PHONE, has_touch=True)
    page = visitor.page
    stop_the_clock(visitor)
    page.goto(f"{FRONT}countdown/")
    [question] = start(visitor)
    page.keyboard.press("Space")
    page.clock.run_for(4000)
    page.reload()

    page.touchscreen.tap(30, 300)
    assert showing(visitor) == [card_name(question.cards[0])]
    for key in ("Space", "Enter", "ArrowRight"):
        page.keyboard.down(key)
        page.keyboard.down(key)  # It repeats while it is held.
        page.keyboard.up(key)
    assert showing(visitor) == [card_name(question.cards[3])]
    page.clock.run_for(20_000)
    expect(page.get_by_role("timer")).to_have_text("24.0")
    for _ in range(50):  # That is two too many.
        page.keyboard.press("Space")
    page.clock.run_for(9000)
    expect(page.locator("#typed")).to_have_value("")
    type_answer(visitor, question.answer)

    visitor.sees("Right in 24.0 s", "#verdict")
    assert visitor.cards("#question") == [card_name(question.held_back)]


def test_the_keypad_types_a_negative_half_and_the_next_question_needs_no_network(visit):
    visitor = visit(PHONE, has_touch=True)
    page = visitor.page
    page.goto(FRONT)
    visitor.press("Halves")
    visitor.sees("Your system: Halves")
    page.goto(f"{FRONT}flash/?untimed=1")
    questions = start(visitor)
    for key in ("4", "7", "Delete", "0", "and a half", "minus", "Check"):
        visitor.button(key).tap()
    visitor.sees("You said −40.5.", "#verdict")

    page.context.set_offline(True)
    page.keyboard.press("Enter")
    assert visitor.cards("#question") == [card_name(card) for card in questions[1].cards]
    expect(page.locator("#question")).to_be_focused()
    visitor.check_page("count-untimed")


def test_a_slip_or_a_lost_connection_keeps_the_question_and_what_was_typed(visit):
    visitor = visit()
    page = visitor.page
    page.goto(f"{FRONT}true/")
    questions = start(visitor)
    page.keyboard.type("q\n")
    visitor.sees("is not a number", "#answer-error")
    visitor.wait()

    page.context.set_offline(True)
    visitor.fill(answer=str(questions[0].answer))
    page.keyboard.press("Enter")
    visitor.sees("did not get through", "#answer-error")
    page.context.set_offline(False)
    visitor.button("Check").dblclick(delay=100)
    visitor.sees("Right.", "#verdict")
    assert DrillRun.objects.get().answers == [questions[0].answer]


def test_without_scripts_the_untimed_form_is_offered_and_works(visit):
    visitor = visit(java_script_enabled=False)
    visitor.page.goto(f"{FRONT}countdown/")
    expect(visitor.button("Start")).to_be_hidden()
    visitor.follow("Practise without it")
    [question] = start(visitor)
    assert visitor.cards("#question") == [card_name(card) for card in question.cards]
    visitor.fill(answer=str(question.answer))
    visitor.button("Check").click()
    visitor.sees("Right. The count is", "#verdict")


def check_screen(visitor, name, control):
    visitor.check_page(name)
    box = visitor.box(control)
    assert visitor.page.evaluate("scrollY") == 0
    assert box["y"] + box["height"] <= visitor.page.viewport_size["height"]
    assert box["height"] >= 44


@pytest.mark.parametrize("size", [SMALL_PHONE, SIDEWAYS_SIZES[0]])
def test_a_slip_does_not_move_the_keys(visit, size):
    visitor = visit(size)
    visitor.page.goto(f"{FRONT}true/")
    start(visitor)
    before = visitor.box(".keypad__keys")
    visitor.page.keyboard.type("q\n")
    visitor.sees("is not a number", "#answer-error")
    assert visitor.box(".keypad__keys") == before
    check_screen(visitor, "count-slip", "main .button--gold")


@pytest.mark.soak
@pytest.mark.parametrize("size", [*ALL_SIZES, SIDEWAYS_SIZES[0]])
@pytest.mark.parametrize("drill", ["flash", "countdown", "decks", "true"])
def test_a_drill_is_accessible_and_its_button_is_on_the_first_screen(visit, size, drill):
    visitor = visit(size)
    page = visitor.page
    page.clock.install()
    button = "main .button--gold"
    for is_checked in (True, False):
        page.goto(f"{FRONT}{drill}/")
        if is_checked:
            check_screen(visitor, f"count-{drill}-start", button)
        for number, question in enumerate(start(visitor)):
            if number:
                page.keyboard.press("Enter")
            elif is_checked:
                check_screen(visitor, f"count-{drill}-question", button)
            for _ in range(51 if drill == "countdown" else 0):
                page.keyboard.press("Space")
            page.clock.run_for(25_000 if drill == "flash" else 6000)
            if drill == "countdown":
                page.keyboard.press("Space")
            type_answer(visitor, question.answer + is_checked)
        if is_checked:
            check_screen(visitor, f"count-{drill}-result", button)
    page.goto(FRONT)
    expect(page.locator(".plot")).to_be_visible()
    check_screen(visitor, f"count-{drill}-front", button)
