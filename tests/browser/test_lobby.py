from playwright.sync_api import expect

from games.models import Table
from games.selectors.lobby import LISTED_TABLES
from games.services.table import seating
from tests.factories import PASSWORD, PlayerFactory, TableFactory, play_round

from .pages import PHONE, SMALL_PHONE

SIDEWAYS = {"width": 740, "height": 360}


def test_a_crowded_lobby_stays_short_with_play_on_the_first_screen(visit, ada, stack):
    stack(*["TS 9H 6D TC"] * 4)
    friends = [PlayerFactory(nickname=letter * 16) for letter in "WMO"]
    for number in range(LISTED_TABLES):
        listed = TableFactory(player=friends[number % 2], seats=5, listed=True, computers=2)
    seating.join(listed.pk, friends[2])
    own = [TableFactory(player=ada, casino="atlantic-city", seats=3) for _ in range(15)]
    for table in own[:4]:
        play_round(table, ada)
    seating.leave(own[0].pk, ada)
    you = visit(SMALL_PHONE)
    you.page.goto("/account/sign-in/")
    you.fill(username="ada", password=PASSWORD)
    you.press("Sign in")
    expect(you.page.locator(".open-table")).to_have_count(LISTED_TABLES + 14)
    for size in (SIDEWAYS, PHONE, SMALL_PHONE):
        you.page.set_viewport_size(size)
        for control in (you.button("Play"), you.page.get_by_role("link", name="Resume").last):
            expect(control).to_be_in_viewport(ratio=1)
        if size != SIDEWAYS:
            expect(you.button("Start today’s hands")).to_be_in_viewport(ratio=1)
            assert you.box("html")["height"] <= 2.5 * size["height"]
    you.check_page("lobby-crowded")
    you.page.get_by_text("2 more").click()
    expect(you.page.get_by_role("link", name="Resume")).to_have_count(3)


def test_from_a_casinos_rules_to_a_table_with_friends(visit, size):
    you = visit(size)
    you.page.goto("/")
    you.page.get_by_text("Rules of European").click()
    you.sees("House edge", ".rules[open]")
    you.check_page("lobby-rules")
    you.page.keyboard.press("Escape")
    expect(you.page.locator(".rules[open]")).to_have_count(0)

    you.follow("Play with friends")
    you.sees("Vegas Strip", ".venue")
    you.fill(nickname="Zoë")
    you.page.get_by_label("Computers").select_option("2")
    you.page.get_by_label("List it in the lobby").check()
    you.page.get_by_text("Change casino").click()
    you.check_page("play-with-friends")
    you.page.get_by_role("link", name="Dubai").click()
    you.sees("Dubai", ".venue summary")
    you.press("Open the table")
    you.page.wait_for_url("**/tables/**")
    assert Table.objects.get().game.name == "Dubai"

    friend = visit(size, java_script_enabled=False)
    friend.page.goto("/")
    friend.sees("Zoë and 2 computers", ".open-table")
