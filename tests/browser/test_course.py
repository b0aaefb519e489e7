import pytest
from playwright.sync_api import expect

from games.engine.cards import DECK, PIPS, card_name
from games.engine.rules import Rules
from games.selectors.coach.books import book_for
from games.strategy.chart import ROWS, Cell
from games.strategy.drills.hands import question_on
from tests.course import play_for
from tests.server import Server

from .pages import ALL_SIZES, PHONE, SIDEWAYS_SIZES
from .test_first_hand import play_first_hand

STRIP = Rules(
    hit_soft_17=True, double_after_split=True, max_hands=4, resplit_aces=True, surrender=True
)
CARDS_BY_NAME = {card_name(card): card for card in DECK}
HARD = "/learn/course/hard/hands/"


def button_for(visitor, *, right):
    """Reads the cards on the screen, as a player does."""
    dealt = tuple(CARDS_BY_NAME[name] for name in visitor.cards(".spread")[1:])
    holding = visitor.page.locator(".spread p b").inner_text()
    (row,) = [row for row in ROWS if row.name == holding]
    question = question_on(STRIP, book_for(STRIP), dealt, Cell(row, PIPS[dealt[0]]))
    play = play_for(question, right=right)
    return visitor.page.locator(f".answer[value={play}]")


def answer_by_key(visitor, *, right=True):
    visitor.page.keyboard.press(button_for(visitor, right=right).get_attribute("data-key"))


@pytest.mark.parametrize("right", [True, False])
def test_the_header_shows_the_guest_that_a_first_answer_makes(visit, right):
    you = visit()
    you.page.goto(HARD)
    entry = you.page.locator(".header__entry")
    expect(entry).to_have_text("Sign in")
    button_for(you, right=right).click()
    expect(entry).to_have_text("Sign up")
    expect(you.page.locator("#balance")).to_have_text("$5,000")
    you.sees("1 of 1 right" if right else "Not quite.")
    you.page.get_by_role("button", name="Menu").click()
    expect(you.page.get_by_role("link", name="Account")).to_be_visible()


@pytest.mark.soak
def test_from_the_first_hand_to_an_exam_across_a_restart(open_browser, tmp_path):
    with Server(tmp_path) as site:
        you = open_browser(site.url, PHONE)
        you.page.goto("/")
        you.follow("Begin")
        play_first_hand(you)
        you.follow("Play the hands")
        you.wait()
        button_for(you, right=True).click()
        you.sees("1 of 1 right")
        button_for(you, right=False).click()
        you.sees("Not quite.")
        you.follow("Learn")
        you.page.get_by_role("link", name="The exam").click()
        you.press("Start the exam")
        for hand in range(1, 101):
            you.sees(f"Hand {hand} of 100")
            if hand == 40:
                cards = you.cards(".spread")
                site.stop()
                answer_by_key(you)
                you.sees("The site did not answer")
                site.start()
                you.page.goto("/")
                you.sees("Your exam is under way.")
                you.follow("Continue")
                you.wait()
                assert you.cards(".spread") == cards
            answer_by_key(you)
        you.sees("You are ready.")
        you.sees("100 of 100 right")
        you.check_page("exam-passed")
        you.page.goto(HARD)
        you.sees("1 of 2 right")
        you.page.goto("/learn/exam/")
        you.follow("Plan a trip with these figures")
        expect(you.page.get_by_label("Bet a round")).to_have_value("15")


@pytest.mark.parametrize("screen", [*ALL_SIZES, *SIDEWAYS_SIZES])
def test_a_lesson_is_played_on_one_screen(visit, screen):
    you = visit(screen)
    you.page.goto("/learn/course/hard/")
    you.check_page("lesson")
    you.follow("Play the hands")
    you.wait()
    hit = you.button("Hit").bounding_box()
    answer_by_key(you)
    you.sees("Right.")
    assert you.button("Hit").bounding_box() == hit
    expect(you.page.locator(".answers")).to_be_in_viewport(ratio=1)
    you.check_page("lesson-right")
    answer_by_key(you, right=False)
    next_hand = you.page.get_by_role("link", name="Next")
    expect(next_hand).to_be_focused()
    expect(next_hand).to_be_in_viewport(ratio=1)
    you.check_page("lesson-wrong")
    you.page.keyboard.press("Enter")
    you.sees("What is your play?")
    you.page.reload()
    you.sees("1 of 2 right")


def test_a_double_click_answers_one_hand(visit):
    you = visit()
    you.page.goto(HARD)
    button_for(you, right=True).dblclick(delay=120)
    you.sees("1 of 1 right")
    you.page.reload()
    you.sees("1 of 1 right")


@pytest.mark.soak
def test_a_refused_answer_says_why(visit):
    you = visit()
    you.page.goto(HARD)
    you.page.context.clear_cookies()
    button_for(you, right=True).click()
    expect(you.page.locator("#drill")).to_have_count(0)
    you.sees("cookie")


def test_a_lesson_works_without_javascript(visit):
    you = visit(java_script_enabled=False)
    you.page.goto(HARD)
    button_for(you, right=False).click()
    you.sees("Not quite.")
    you.page.reload()
    you.sees("Not quite.")
    you.follow("Next")
    you.sees("0 of 1 right")
