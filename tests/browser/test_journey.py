from playwright.sync_api import expect

from tests.factories import PASSWORD

SPLIT = "8S 6H 8H TC TS TD 9C"
DOUBLE = "6S 6D 5H TH KS 2C"
INSURED = "TS AH 9D KC"
LOST = "TS 9H 7D TC"


def test_from_guest_to_broke_to_recovered_with_every_round_on_record(visit, size, stack, staff):
    stack(f"{SPLIT} {DOUBLE} {INSURED} {LOST}")
    you = visit(size)
    you.page.goto("/history/")
    you.check_page("history-empty")
    you.sit("Las Vegas")
    you.bet(100)
    you.press("Split", "Stay", "Stay")
    you.has_balance("$5,200")

    you.follow("Sign in")
    you.sees("Chips are never merged")
    you.check_page("sign-in")
    you.follow("Sign up to keep them")
    you.fill(username="grace", password1=PASSWORD, password2="a slip")
    you.press("Sign up")
    you.check_page("sign-up")
    you.fill(password1=PASSWORD, password2=PASSWORD)
    you.press("Sign up")
    code = you.page.locator("#secret").inner_text()
    you.check_page("code")
    you.follow("I have saved it")

    you.press("Play Las Vegas")
    you.bet(100)
    you.press("Double")
    you.has_balance("$5,400")
    you.bet(100)
    you.press("Insure")
    you.sees("Insurance +$100", ".insured")
    you.bet("5,400")
    you.press("Stay")
    you.sees("topped you up to $500")
    you.has_balance("$500")

    you.follow("grace")
    you.check_page("account")
    you.press("Sign out")
    you.follow("Sign in")
    you.follow("I forgot my password")
    you.fill(
        username="Grace", code=code, password1="another good one", password2="another good one"
    )
    you.press("Set my password")
    you.has_balance("$500")

    you.follow("My play")
    nets = ["−$5,400", "$0", "+$200", "+$200"]
    expect(you.page.locator(".line__result b")).to_have_text(nets)
    you.check_page("history")
    you.page.locator(".line").last.click()
    you.check_page("round")
    you.follow("Start")
    expect(you.page.locator("#replay .card")).to_have_count(1)
    you.follow("Next")
    you.sees("The dealer draws the 6 of hearts.", ".replay__line")
    expect(you.page.locator("#next")).to_be_focused()

    boss = visit(size)
    boss.page.goto("/admin/games/round/?player=grace")
    boss.fill(username="boss", password=PASSWORD)
    boss.press("Log in")
    expect(boss.page.locator(".seat-line span b")).to_have_text(nets)
    boss.check_page("admin-rounds")
    boss.page.locator(".field-id a").last.click()
    boss.check_page("admin-round")
