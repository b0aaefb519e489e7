"""The guided first hand, played by reading what the guide says to press."""

import re

import pytest
from playwright.sync_api import expect

from games.models import Casino, Course, Game
from games.services.my_game import choose_game

from .pages import ALL_SIZES, DESKTOP, PHONE, SIDEWAYS_SIZES

START = "/learn/first-hand/"
FINISH = "Start the course"
MOST_STEPS = 25


def play_first_hand(visitor, at_each_step=lambda: None):
    """From the first step to the course. Returns the names of the buttons that it pressed."""
    visitor.page.goto(START)
    pressed = []
    while FINISH not in pressed:
        assert len(pressed) < MOST_STEPS, pressed
        at_each_step()
        pressed.append(button_to_press(visitor.page))
        visitor.press(pressed[-1])
    visitor.page.wait_for_url(lambda address: START not in address)
    return pressed


def button_to_press(page):
    told = re.search(r"Press (\w+)", page.locator("#guide").inner_text())
    controls = page.get_by_role("region", name="Your controls")
    return told[1] if told else controls.get_by_role("button").inner_text()


def test_a_newcomer_meets_every_action_and_goes_on_to_the_course(visit):
    visitor = visit(PHONE)
    pressed = play_first_hand(visitor, visitor.check_fits_one_screen)
    assert {"Hit", "Stay", "Double", "Split", "Surrender", "Decline"} <= set(pressed)
    assert Course.objects.get().played_first_hand


@pytest.mark.soak
@pytest.mark.parametrize("casino", ["vegas-strip", "classic"])
@pytest.mark.parametrize("screen", [*ALL_SIZES, *SIDEWAYS_SIZES])
def test_every_step_fits_the_screen_and_covers_no_card(visit, ada, as_ada, casino, screen):
    choose_game(ada, Game.at(Casino.objects.get(slug=casino)))
    visitor = visit(screen)
    visitor.share_session(as_ada)

    def check():
        visitor.check_fits_one_screen()
        assert visitor.page.evaluate(_GUIDE_FAULTS) == []

    play_first_hand(visitor, check)


def test_a_wrong_press_is_explained_and_the_cards_are_dealt_as_at_a_table(visit):
    visitor = visit(DESKTOP, reduced_motion="no-preference")
    visitor.page.goto(f"{START}?step=hit")
    visitor.check_page("first-hand")
    visitor.watch_motion()
    visitor.page.keyboard.press("s")
    expect(visitor.page.get_by_role("alert")).to_contain_text("12 wins only if the dealer busts")
    visitor.wait()
    visitor.page.keyboard.press("h")
    visitor.sees("The 7 makes 19", "#guide")
    assert visitor.moved() == ["7 of diamonds"]
    heard = visitor.page.get_by_role("log").text_content()
    assert re.search("You draw the 7 of diamonds: 19.*Press Stay.*wave a flat hand", heard)


def test_reload_back_and_a_lost_connection_keep_the_place(visit):
    visitor = visit()
    visitor.page.goto(f"{START}?step=hit")
    visitor.page.context.set_offline(True)
    visitor.press("Hit")
    visitor.sees("The connection was lost", "#guide")
    visitor.page.context.set_offline(False)
    visitor.press("Hit", "Stay")
    visitor.page.go_back()
    visitor.sees("The 7 makes 19", "#guide")
    visitor.page.reload()
    assert visitor.cards() == ["king of spades", "2 of hearts", "7 of diamonds"]
    assert visitor.cards(".dealer") == ["face-down card", "9 of clubs"]


def test_it_can_be_played_and_skipped_without_javascript(visit):
    visitor = visit(java_script_enabled=False)
    visitor.page.goto(START)
    for name, answer in [("Deal", "make 12"), ("Next", "Press Hit"), ("Hit", "makes 19")]:
        visitor.button(name).click()
        visitor.sees(answer, "#guide")
    visitor.button("Skip").click()
    visitor.page.wait_for_url(lambda address: START not in address)
    assert Course.objects.get().played_first_hand


_GUIDE_FAULTS = """() => {
    const guide = document.getElementById("guide");
    const box = guide.getBoundingClientRect();
    const overlaps = (other) => other.left < box.right && other.right > box.left
        && other.top < box.bottom - 0.5 && other.bottom > box.top + 0.5;
    const covered = [...document.querySelectorAll("#felt .card, .move")]
        .filter((each) => overlaps(each.getBoundingClientRect()))
        .map((each) => each.ariaLabel ?? each.textContent);
    const isCut = guide.scrollHeight > guide.clientHeight || guide.scrollWidth > guide.clientWidth;
    return isCut ? [...covered, guide.innerText] : covered;
}"""
