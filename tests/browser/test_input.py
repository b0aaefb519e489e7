"""Keys, amounts and seeds as people give them, and browsers as people have them."""

from playwright.sync_api import expect

from games.engine.money import DOLLAR, parse_dollars
from games.models import Bet, Shoe

from .pages import PHONE

BLACKJACK = "AS 9H KD 7C"


def press_key(you, key, code):
    script = "([key, code]) => document.activeElement.dispatchEvent(new KeyboardEvent('keydown', {key, code, bubbles: true}))"  # noqa: E501
    you.page.evaluate(script, [key, code])
    you.wait()


def test_keys_go_by_their_place_where_the_layout_has_no_latin_letters(visit, stack):
    stack("2S 9H 3D 8C 2D 2C")
    you = visit()
    you.sit("Las Vegas")
    you.bet(50)
    press_key(you, "\N{CYRILLIC SMALL LETTER ER}", "KeyH")
    assert len(you.cards()) == 3
    press_key(you, "o", "KeyS")  # Dvorak has its own S.
    press_key(you, "h", "KeyJ")
    assert len(you.cards()) == 4
    press_key(you, "\N{CYRILLIC SMALL LETTER YERU}", "KeyS")
    you.sees("−$50", ".result")


def test_a_chip_adds_to_whatever_the_server_would_read(visit):
    you = visit()
    you.sit("Las Vegas")
    wide = "\N{FULLWIDTH DIGIT ONE}" + "\N{FULLWIDTH DIGIT ZERO}" * 2
    for typed in (wide, "100$", "100 $", "$ 100", "+100", "100.00", "100.", " 1,100 ", "12.50"):
        you.fill(amount=typed)
        you.press("$25")
        total = parse_dollars(you.page.input_value("#amount"))
        assert total == parse_dollars(typed) + 25 * DOLLAR, typed
    you.fill(amount="1.000")
    you.press("$25")
    you.sees("not an amount", "#notice")
    expect(you.page.locator("#amount")).to_have_value("1.000")


def test_digits_go_into_the_bet_after_c(visit):
    you = visit()
    you.sit("Las Vegas")
    you.page.keyboard.type("c100")
    expect(you.page.locator("#amount")).to_have_value("100")
    you.page.keyboard.type("c75\n")
    expect(you.page.locator("#felt .card").first).to_be_visible()
    assert Bet.objects.get().amount == 7500


def set_seed(you, seed):
    you.follow("Fairness")
    you.page.get_by_label("Your own client seed").clear()
    you.page.get_by_label("Your own client seed").press_sequentially(seed)


def test_an_own_seed_is_saved_whole_or_not_at_all(visit, stack):
    stack(BLACKJACK)
    you = visit()
    you.sit("Las Vegas")
    set_seed(you, "my lucky seed 42")
    you.sees("Saved as my-lucky-seed-42. It goes into the next shuffle", "dialog")
    you.press("Close")
    set_seed(you, "café")
    you.sees("Not saved", "dialog")
    you.check_page("own-seed")
    you.press("Close")
    you.bet(50)
    assert Shoe.objects.get().client_seed == "my-lucky-seed-42"


def test_a_shoe_is_not_called_fair_if_the_server_knew_its_seed(visit):
    you = visit()
    you.sit("Las Vegas")
    set_seed(you, "lucky")
    you.press("Close")
    for verdict in ("This shoe was dealt fairly", "The cards match the sealed shuffle"):
        you.bet(50)
        for name in ("Decline", "Stay"):
            if you.button(name).is_visible():
                you.press(name)
        you.follow("Fairness")
        you.press("Retire this shoe and check it")
        you.sees(verdict, "#verdict")
        checks = you.page.inner_text("#checks")
        you.follow("Back to the table")
    assert "the server already knew it" in checks


def without_popover(route):
    """Renames the feature in all that the site sends, so that the browser does not know it."""
    reply = route.fetch(max_redirects=0)
    if route.request.resource_type not in ("document", "stylesheet", "script"):
        return route.fulfill(response=reply)
    return route.fulfill(response=reply, body=reply.text().replace("opover", "opunder"))


def test_menus_and_dialogs_work_without_popover(visit):
    you = visit(PHONE)
    you.sit("Las Vegas")
    you.page.route("**/*", without_popover)
    you.page.reload()
    menus = you.page.locator(".menu:visible")
    expect(menus).to_have_count(0)
    you.follow("Rules")
    you.sees("How to play", "dialog")
    you.press("Close")
    expect(menus).to_have_count(0)
    for close in (lambda: you.page.keyboard.press("Escape"), lambda: you.page.mouse.click(9, 300)):
        you.press("Menu")
        you.check_page("menu-without-popover")
        expect(menus).to_have_count(1)
        close()
        expect(menus).to_have_count(0)
