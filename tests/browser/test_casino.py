import pytest
from playwright.sync_api import expect

from games.models import Casino

from .pages import DESKTOP, PHONE, SMALL_PHONE


def at_las_vegas(visitor, **rules):
    Casino.objects.filter(slug="las-vegas").update(rules=rules)
    visitor.sit("Las Vegas")
    return visitor


def test_chips_build_a_bet_that_can_be_cleared_repeated_and_doubled(visit, size, stack):
    stack("AS 9H KD 7C " * 3)
    you = at_las_vegas(visit(size))
    amount = you.page.get_by_label("Bet in dollars")
    you.check_page("casino-empty")
    you.press("$100", "$25", "$25")
    expect(amount).to_have_value("150")
    you.press("Clear", "$50", "$25")
    you.page.keyboard.press("Enter")
    you.has_balance("$5,112.50")
    you.sees("Blackjack +$112.50", ".banner")
    you.sees("Shuffled")
    you.check_page("casino-blackjack")
    you.check_fits_one_screen()
    you.press("Clear", "Repeat $75")
    you.has_balance("$5,225")
    you.sees("304 cards left")
    you.press("2× last bet", "Deal")
    you.has_balance("$5,450")


def test_a_refused_bet_says_why_and_keeps_what_was_typed(visit, size):
    you = at_las_vegas(visit(size))
    you.fill(amount="1.000")
    you.page.keyboard.press("Enter")
    you.sees("'1.000' is ambiguous", "#notice")
    expect(you.page.get_by_label("Bet in dollars")).to_have_value("1.000")
    expect(you.page.get_by_label("Bet in dollars")).to_be_focused()
    you.check_page("casino-refused")
    you.has_balance("$5,000")


def test_an_unavailable_action_says_why(visit, size, stack):
    stack("7S 6D 4H KC")
    you = at_las_vegas(visit(size))
    you.bet(250)
    you.check_page("casino-playing")
    you.button("Split").click(force=True)
    you.sees("You can split only two cards of equal value.", "#notice")


def test_insurance_of_any_amount_and_a_soft_total(visit, size, stack):
    stack("AS AH 6D KC")
    you = at_las_vegas(visit(size))
    you.bet(100)
    expect(you.page.locator(".seat .total")).to_have_text("soft 17", use_inner_text=True)
    expect(you.page.locator("#amount")).to_have_value("50")
    you.check_page("casino-insurance")
    you.check_fits_one_screen()
    you.fill(amount="12.50")
    you.press("Insure")
    you.sees("Insurance +$25", ".banner")
    you.has_balance("$4,925")


def test_even_money(visit, stack):
    stack("AS AH KD 9C")
    you = at_las_vegas(visit(), even_money=True)
    you.bet(100)
    you.press("Even money")
    you.has_balance("$5,100")


@pytest.mark.parametrize("size", [DESKTOP, PHONE, SMALL_PHONE], ids=str)
def test_four_split_hands_fit_one_screen(visit, size, stack):
    stack("8S 6H 8H TC 8D 8C 3S 9H 2D 2C 2H 3D KS TD 2S")
    you = at_las_vegas(visit(size), max_hands=4, double_after_split=True, surrender=True)
    you.bet(500)
    you.press("Split")
    you.check_page("casino-split")
    you.press("Split", "Split", "Double", "Hit", "Hit", "Hit")
    expect(you.page.locator(".hand[aria-current]")).to_have_attribute("aria-label", "Hand 2")
    you.check_page("casino-four")
    you.check_fits_one_screen()
    you.press("Stay", "Stay", "Stay")
    you.sees("Hand 1: Win +$1,000", ".banner")
    you.check_page("casino-four-settled")
    you.check_fits_one_screen()


@pytest.mark.parametrize("size", [DESKTOP, PHONE, SMALL_PHONE], ids=str)
def test_no_button_takes_the_place_of_one_that_was_just_pressed(visit, size, stack):
    stack("TS AH 9D 7C")
    you = at_las_vegas(visit(size), surrender=True)
    places = {}
    for name in ("Deal", "Decline", "Stay", None):
        for button in you.page.locator("#controls .move").all():
            places.setdefault(button.get_attribute("id"), button.bounding_box())
        if name:
            you.press(name)
    del places["repeat"]  # It shares the row that is Deal's alone before the first round.
    for name, a in places.items():
        for other, b in places.items():
            across = a["x"] < b["x"] + b["width"] and b["x"] < a["x"] + a["width"]
            down = a["y"] < b["y"] + b["height"] and b["y"] < a["y"] + a["height"]
            assert name == other or not (across and down), (name, other)


def test_betting_and_insurance_work_without_javascript(visit, stack):
    stack("TS AH 9D KC")
    you = at_las_vegas(visit(java_script_enabled=False))
    you.bet("20")
    you.sees("The minimum bet here is $50.")
    expect(you.page.locator("#amount")).to_have_value("20")
    you.bet("$1,000")
    you.press("Insure")
    you.has_balance("$5,000")
