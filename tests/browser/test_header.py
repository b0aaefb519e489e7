from games.engine.money import MAX_AMOUNT, format_money

from .pages import DESKTOP

# The names of the header's parts that reach past the screen or lose some of their text.
CUT = """() => [...document.querySelectorAll(".header :is(.balance, button, nav a, nav span)")]
    .filter((each) => each.checkVisibility())
    .filter((each) => each.getBoundingClientRect().right > innerWidth
        || each.scrollWidth > each.clientWidth)
    .map((each) => each.ariaLabel ?? each.textContent)"""


def test_a_guests_header_is_whole_at_every_width(visit):
    you = visit(DESKTOP)
    you.sit("European")
    you.page.wait_for_url("**/tables/**")
    balance = you.page.locator("#balance")
    balance.evaluate("(each, text) => each.textContent = text", format_money(MAX_AMOUNT - 50))
    for width in (320, 799, 800, 1000, 1100, 1280):
        you.page.set_viewport_size({"width": width, "height": 720})
        assert you.page.evaluate(CUT) == [], width
