import re

import pytest
from playwright.sync_api import expect

from games.models import Player
from tests.mistakes import mistake, remember

from .pages import PHONE, SMALL_PHONE

SIXTEEN = "/learn/drills/cell/?casino=las-vegas&cell=hard16-7&seed=3"
LONGEST_RULES = "6-decks,h17,das,4-hands,resplit-aces,surrender,even-money,cut-65"


def test_from_the_front_page_to_the_basics(visit, size):
    visitor = visit(size)
    visitor.page.goto("/learn/")
    visitor.sees("My game: Vegas Strip")
    visitor.check_page("learn")
    visitor.page.get_by_role("link", name="The basics").click()
    visitor.sees("Never stay on 11 or less")
    visitor.check_page("basics")


def test_a_square_of_the_chart_shows_its_values(visit, size):
    visitor = visit(size)
    visitor.page.goto("/learn/charts/las-vegas/")
    visitor.check_page("chart")
    square = visitor.page.locator("#pair8-10")
    square.click()
    visitor.sees("Pair of 8s against 10", "#detail")
    expect(square).to_have_attribute("aria-current", "true")
    box, panel = square.bounding_box(), visitor.box(".detail__body")
    assert box["y"] + box["height"] <= panel["y"] or box["x"] + box["width"] <= panel["x"]
    assert 0 <= panel["y"] <= size["height"] - panel["height"]
    visitor.check_page("chart-cell")
    visitor.follow("Close")
    visitor.sees("Choose a square", "#detail")
    expect(square).to_be_focused()


def test_choosing_a_square_moves_nothing_and_shows_whole_amounts(visit):
    visitor = visit(SMALL_PHONE)
    visitor.page.goto("/learn/charts/vegas-strip/")
    square = visitor.page.locator("#pair8-1")
    square.evaluate("(square) => scrollBy(0, square.getBoundingClientRect().top - 100)")
    before = square.bounding_box()
    square.click()
    visitor.sees("Surrender if you can, or else split", "#detail")
    assert square.bounding_box() == before
    values = visitor.box(".worth")
    assert values["x"] + values["width"] <= SMALL_PHONE["width"]


@pytest.mark.parametrize("page", ["?cell=hard16-10", "card/"])
def test_a_chart_prints_on_one_page(visit, page):
    visitor = visit()
    visitor.page.goto(f"/learn/charts/{LONGEST_RULES}/{page}")
    for paper in ("A4", "Letter"):
        pdf = visitor.page.pdf(format=paper, margin=dict.fromkeys(["top", "bottom"], "2cm"))
        assert len(re.findall(rb"/Type /Page\b", pdf)) == 1


def test_a_wallet_card_holds_its_chart_in_the_size_of_a_bank_card(visit):
    visitor = visit(PHONE)
    visitor.page.goto(f"/learn/charts/{LONGEST_RULES}/card/")
    visitor.check_page("wallet-card")
    visitor.page.emulate_media(media="print")
    for side in visitor.page.locator(".wallet__side").all():
        box = side.bounding_box()
        millimetres = [round(box[each] * 25.4 / 96, 1) for each in ("width", "height")]
        assert millimetres == [54, 85.6]
        assert side.evaluate("(side) => side.scrollHeight <= side.clientHeight")


def test_a_chart_is_compared_with_rules_typed_in(visit):
    visitor = visit(PHONE)
    visitor.page.goto("/learn/charts/las-vegas/")
    visitor.follow("Compare")
    visitor.sees("17 squares of the chart differ")
    visitor.page.get_by_text("Change the first game").click()
    visitor.check_page("compare")
    visitor.follow("Any rules…")
    visitor.page.locator("[name=decks]").select_option("1")
    visitor.press("Compare")
    assert visitor.page.url.endswith("/learn/compare/1-deck,s17/vegas-strip/")
    visitor.page.locator(".changed-plays a").first.click()
    visitor.sees("Hard 8 against 5", "#detail")


def test_the_calculator_follows_the_rules_chosen(visit, size):
    visitor = visit(size)
    visitor.page.goto("/learn/calculator/?casino=las-vegas")
    visitor.sees("Hit is best")
    visitor.page.get_by_text("Table rules").click()
    visitor.page.get_by_label("Late surrender").check()
    visitor.check_page("calculator-rules")
    visitor.press("Work it out")
    visitor.sees("Surrender is best")
    expect(visitor.page.locator("#best")).to_be_in_viewport()
    visitor.check_page("calculator")
    visitor.fill(hand="K Q 5")
    visitor.press("Work it out")
    visitor.sees("bust at 25")
    visitor.check_page("calculator-error")


def test_a_drill_is_played_from_the_keyboard(visit, size):
    visitor = visit(size)
    visitor.page.goto(SIXTEEN)
    visitor.check_page("drill")
    hit = visitor.button("Hit").bounding_box()
    visitor.page.keyboard.press("s")
    visitor.sees("Not quite. Hit is best. Stay costs $")
    expect(visitor.button("Next")).to_be_focused()
    visitor.check_page("drill-answered")
    visitor.page.keyboard.press("Enter")
    visitor.sees("What is your play?")
    assert visitor.button("Hit").bounding_box() == hit
    visitor.page.keyboard.press("h")
    visitor.sees("1 of 2 right")
    visitor.page.reload()
    visitor.sees("1 of 2 right")
    assert not Player.objects.exists()


def test_a_past_mistake_is_put_right(visit, size, monkeypatch):
    visitor = visit(size)
    visitor.page.goto("/learn/drills/mistakes/")
    visitor.check_page("no-mistakes")
    visitor.sit("Las Vegas")
    past = mistake(7, "8S 8H", "6D", "stand", surrender=True, max_hands=4)
    remember(monkeypatch, Player.objects.get(), past)
    visitor.page.goto("/learn/mistakes/7/")
    visitor.press("Hit", "Try again", "Split")
    visitor.sees("Right. Split is the best play.")
    visitor.check_page("try-again")
    visitor.follow("More mistakes")
    visitor.sees("0 of 0 right")


def test_everything_works_without_javascript(visit):
    visitor = visit(java_script_enabled=False)
    visitor.page.goto("/learn/charts/las-vegas/")
    visitor.page.locator("#hard11-6").click()
    visitor.sees("Double if you can, or else hit", "#detail")
    visitor.follow("Drill this hand")
    visitor.press("Stay", "Next", "Stay")
    visitor.sees("0 of 2 right")


@pytest.mark.soak
@pytest.mark.parametrize(
    "path",
    [
        "charts/single-deck/?cell=pair8-10",
        "calculator/?hand=" + "A+" * 19 + "&up=2",
        "calculator/?hand=8+8&up=6&max_hands=4&surrender=on",
        "drills/pairs/?answer=split",
    ],
)
def test_the_smallest_phone(visit, path):
    visitor = visit(SMALL_PHONE)
    visitor.page.goto(f"/learn/{path}")
    visitor.check_page("small-" + re.sub(r"\W+", "-", path)[:24])
