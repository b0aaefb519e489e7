from itertools import groupby

import pytest
from playwright.sync_api import expect

from games.models import Bet, Casino, Decision

from .pages import ALL_SIZES

STAKE = "stack stack--stake"
RESULTS = ["result result--win", "result result--lose", "net net--up"]


def at_las_vegas(visitor, **rules):
    Casino.objects.filter(slug="las-vegas").update(rules=rules)
    visitor.sit("Las Vegas")
    return visitor


def draft(you):
    chips = you.page.locator(".stack--draft i:visible").all()
    return [int(chip.get_attribute("class").removeprefix("chip--")) for chip in chips]


def test_chips_build_a_bet_that_can_be_undone_cleared_repeated_and_doubled(visit, size, stack):
    stack("AS 9H KD 7C " * 3)
    you = at_las_vegas(visit(size))
    amount = you.page.get_by_label("Bet in dollars")
    assert draft(you) == [25, 25]
    you.check_page("casino-empty")
    you.press("$25", "$100", "$10", "Undo")
    expect(amount).to_have_value("125")
    assert draft(you) == [25, 100]
    you.fill(amount="1,135")
    assert draft(you) == [1000, 100, 25, 10]
    you.press("Clear", "$25", "$25", "$25")
    you.page.keyboard.press("Enter")
    you.has_balance("$5,112.50")
    expect(you.page.locator(".result")).to_have_text("+$112.50")
    expect(you.page.locator(".seat .total")).to_have_text("Blackjack", use_inner_text=True)
    you.sees("Shuffled")
    you.check_page("casino-blackjack")
    you.check_fits_one_screen()

    expect(you.page.locator("#repeat")).to_be_hidden()  # Deal does the same.
    you.press("Clear")
    you.check_fits_one_screen()
    you.press("Repeat $75")
    you.has_balance("$5,225")
    you.sees("304 ", ".cards-left")
    you.press("2× last bet", "Deal")
    expect(you.page.locator("#sitting")).to_have_text("+$450")


def test_a_chip_that_would_make_too_large_a_bet_says_why(visit):
    you = visit()
    you.sit("Single Deck")
    you.press("$500", "$500", "$5")
    you.sees("The maximum bet here is $1,000.", "#notice")
    expect(you.page.locator("#amount")).to_have_value("1000")


def test_the_last_chip_lies_on_top_of_its_stack(visit):
    you = visit()
    you.sit("Vegas Strip")
    for chip in (100, 25, 5):
        you.page.locator(f"#chip-{chip}").click()
    seen_in_the_middle = """(stack) => {
        stack.style.pointerEvents = "auto";
        const { x, y, width, height } = stack.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2).className;
    }"""
    assert you.page.locator(".stack--draft").evaluate(seen_in_the_middle) == "chip--5"


def test_cards_and_chips_move_by_transforms_and_only_once(visit, stack):
    stack("8S AH 8H 7C 3S KD 9H TS 9D TH 9C")
    you = at_las_vegas(visit(reduced_motion="no-preference"), double_after_split=True)
    you.watch_motion()
    steps = {
        "$100": ["chip--100"],
        "Deal": ["8 of spades", "ace of hearts", "8 of hearts", "face-down card"],
        "Insure": [STAKE, "face-down card", "flying stack"],
        "Split": ["8 of spades", "8 of hearts", STAKE, "3 of spades"],
        "Double": [STAKE, "king of diamonds", "9 of hearts"],
        "Stay": ["7 of clubs", "flying stack", "stack stack--won", *RESULTS],
    }
    for button, expected in steps.items():
        before = len(you.moved())
        you.press(button)
        assert you.moved()[before:] == expected, button
        if button == "Insure":
            you.sees("Insurance −$50", ".insured")
    you.sees("Net +$50", ".net")
    you.press("Deal")
    assert you.moved().count("flying card card--gathered") == 7
    properties = you.page.evaluate("moved.flatMap((each) => each.properties)")
    assert set(properties) <= {"offset", "translate", "rotate", "scale", "opacity", "transform"}


def test_a_blackjack_is_celebrated_by_one_ring_of_sparks_that_goes_away(visit, stack):
    stack("AS 9H KD 7C")
    you = at_las_vegas(visit(reduced_motion="no-preference"))
    you.watch_motion()
    you.press("Deal")
    assert [name for name in you.moved() if "spark" in name] == ["flying sparks"]
    expect(you.page.locator("#in-flight > *")).to_have_count(0)


# Notes for each frame the coach's remark, and how many cards still to come have a picture, or show.
WATCH_FRAMES = """() => {
    window.seen = [];
    requestAnimationFrame(function note() {
        const remark = document.getElementById("coach");
        const checks = { visibilityProperty: true, opacityProperty: true };
        const shows = (picture) => picture.checkVisibility(checks);
        seen.push({
            givenAway: [...document.querySelectorAll(".card.waiting svg")].filter(shows).length,
            early: document.querySelectorAll(".card.waiting:has(use[href])").length,
            remark: remark?.checkVisibility({ visibilityProperty: true }) ? remark.textContent : "",
        });
        requestAnimationFrame(note);
    });
}"""


def test_only_the_next_card_is_drawn_early_and_an_old_remark_never_returns(visit, stack):
    stack("5S 6H 4H KC 3S QD")
    you = at_las_vegas(visit(reduced_motion="no-preference"), double_on="none")
    you.page.evaluate(WATCH_FRAMES)
    you.press("Deal", "Hit", "Stay")
    you.page.wait_for_function("() => seen.at(-1).remark.startsWith('Stay')")
    seen = you.page.evaluate("seen")
    assert max(frame["early"] for frame in seen) == 1
    assert not any(frame["givenAway"] for frame in seen)
    remarks = [remark for remark, _ in groupby(frame["remark"] for frame in seen)]
    assert remarks == ["", "Hit was the best play.", "", "Stay was the best play."]


COUNT_SOUNDS = """window.sounds = 0;
window.buzzes = 0;
const stop = AudioScheduledSourceNode.prototype.stop;
AudioScheduledSourceNode.prototype.stop = function (when) { sounds += 1; stop.call(this, when); };
navigator.vibrate = () => { buzzes += 1; };"""


def test_one_tap_mutes_sound_and_vibration_and_is_remembered(visit, stack):
    stack("AS 9H KD 7C " * 2)
    you = visit()
    you.page.add_init_script(COUNT_SOUNDS)
    at_las_vegas(you).press("Deal")
    assert min(you.page.evaluate("[sounds, buzzes]")) > 0
    you.press("Sound")
    you.page.reload()
    expect(you.button("Sound")).to_have_attribute("aria-pressed", "false")
    you.press("$100", "Deal")
    you.has_balance("$5,225")
    assert you.page.evaluate("[sounds, buzzes]") == [0, 0]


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
    you.sees("Insurance +$25", ".insured")
    you.has_balance("$4,925")


def test_even_money(visit, stack):
    stack("AS AH KD 9C")
    you = at_las_vegas(visit(), even_money=True)
    you.bet(100)
    you.press("Even money")
    you.has_balance("$5,100")


@pytest.mark.parametrize("size", ALL_SIZES)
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
    expect(you.page.locator(".result").first).to_have_text("+$1,000")
    you.check_page("casino-four-settled")
    you.check_fits_one_screen()


@pytest.mark.parametrize("size", ALL_SIZES)
def test_a_fast_second_tap_lands_on_nothing_that_has_taken_the_buttons_place(visit, size, stack):
    stack("8S AH 8D 7C 2S 2H")
    you = at_las_vegas(visit(size, has_touch=True), surrender=True)
    # The page's time stands still, so a slow machine cannot stretch the gap between the taps.
    you.page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")
    for name in ("Deal", "Decline", "Stay"):
        you.page.locator(".dealer").tap()
        box = you.button(name).bounding_box()
        for _ in range(2):
            you.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            you.wait()
    assert [each.kind for each in Decision.objects.all()] == ["decline", "stand"]
    assert (Bet.objects.count(), you.page.input_value("#amount")) == (1, "50")


def test_betting_and_insurance_work_without_javascript(visit, stack):
    stack("TS AH 9D KC")
    you = at_las_vegas(visit(java_script_enabled=False))
    you.bet("20")
    you.sees("The minimum bet here is $50.")
    expect(you.page.locator("#amount")).to_have_value("20")
    you.bet("$1,000")
    you.press("Insure")
    you.has_balance("$5,000")
