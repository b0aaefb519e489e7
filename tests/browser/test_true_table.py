"""The table tells the truth when replies are lost, tabs disagree and clocks are wrong."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.moves import parse_move
from games.models import Decision, Table
from games.services.table import play, seating
from tests.server import Bot, Server, altered_program
from tests.stacked import stacked_program

from .pages import PHONE, Visitor

BOTH_WIN = "TS TH 9D KS KH 8C "
TEN_CLOCKS = 300
# Playwright's clock would also fire the socket's timers, and they refresh the table too.
PUT_FORWARD = """(seconds) => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 1000 * seconds;
}"""
SPEAKS_ONCE = """window.WebSocket = class {
    constructor() {
        if (!window.hasSpoken) queueMicrotask(() => this.onmessage({ data: "" }));
        window.hasSpoken = true;
    }
    close() {}
}"""


def second_tab(you):
    return Visitor(you.page.context.new_page())


def open_shared(you):
    you.page.goto("/host/las-vegas/")
    you.press("Open the table")
    return Table.objects.get().pk


@pytest.mark.parametrize("played", [True, False])
def test_a_lost_reply_is_reported_by_what_happened(visit, stack, played):
    stack("2S 6H 3D TC 2D")
    you = visit()
    you.sit("Las Vegas")
    you.bet(50)

    def lose(route):
        if played:
            route.fetch()
        route.abort()

    you.page.route("**/act/", lose)
    you.press("Hit")
    assert (Decision.objects.count(), len(you.cards())) == ((1, 3) if played else (0, 2))
    notice = you.page.locator("#notice")
    expect(notice).to_have_text(re.compile("^$" if played else "did not get through"))


def test_a_move_made_offline_is_reported_once_the_table_is_back(visit, stack):
    stack("2S 6H 3D TC 2D")
    you = visit()
    you.sit("Las Vegas")
    you.bet(50)
    you.page.context.set_offline(True)
    you.press("Hit")
    you.sees("Connection lost")
    you.page.context.set_offline(False)
    you.sees("did not get through")


def test_leaving_in_another_tab_is_called_that_and_both_tabs_see_the_result(visit, bob, stack):
    stack("TS TH 9D KS KH 8C")
    you = visit()
    table = open_shared(you)
    seating.join(table, bob)
    play.bet(table, bob, 5000)
    you.sees("1 of 2 have bet")
    you.fill(amount="500")
    you.press("Bet")
    other = second_tab(you)
    other.page.goto(f"/tables/{table}/")
    other.press("Menu", "Leave")
    for tab in (you, other):
        tab.sees("You left Las Vegas")
        tab.has_balance("$4,500")
    assert "idle" not in you.page.inner_text("main")
    you.press("Menu")
    expect(you.button("Leave")).to_be_hidden()

    play.act(table, bob, parse_move("stand"))
    for tab in (you, other):
        tab.sees("Your last hand there won $500")
        tab.has_balance("$5,500")


def test_someone_signed_out_is_told_so(visit, stack):
    you = visit()
    open_shared(you)
    you.page.context.clear_cookies(name=re.compile("^(?!XSRF)"))
    you.sees("You are signed out")
    assert "idle" not in you.page.inner_text("main")
    expect(you.page.locator("#balance")).to_have_count(0)


def test_a_seat_taken_in_a_second_tab_can_be_played_in_the_first(tmp_path, open_browser):
    with Server(tmp_path, stacked_program(tmp_path, BOTH_WIN)) as site:
        host = Bot(site)
        path = f"/tables/{host.open(seats=2)}/"
        first = open_browser(site.url)
        first.page.goto(path)
        expect(first.page.locator("main[data-live]")).to_be_visible()
        second = second_tab(first)
        second.page.goto(path)
        second.press("Take a seat")
        first.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        first.has_balance("$5,000")
        expect(first.page.locator("main[data-live]")).to_be_visible()
        first.press("Bet")
        host.send("bet", amount=5000)
        host.send("act", action="stand")
        first.press("Stay")
        first.has_balance("$5,050")


def test_the_countdown_ignores_a_change_of_the_devices_clock(visit, bob):
    you = visit()
    table = open_shared(you)
    seating.join(table, bob)
    you.page.evaluate("() => { const now = Date.now; Date.now = () => now() - 60000; }")
    play.bet(table, bob, 5000)
    expect(you.page.get_by_role("timer")).to_have_text(re.compile(r"^(30|[12]\d) s$"))


def test_a_line_that_goes_silent_is_noticed_within_a_third_of_the_clock(visit):
    you = visit()
    you.page.add_init_script(SPEAKS_ONCE)
    you.page.clock.install()
    open_shared(you)
    expect(you.page.locator("main[data-live]")).to_be_visible()
    you.page.evaluate("() => { window.fetch = () => new Promise(() => {}); }")
    you.page.clock.run_for(10_000)
    expect(you.page.locator("#offline")).to_be_visible(timeout=1000)


def test_a_watcher_is_offered_an_idle_seat_when_its_time_comes(
    tmp_path, server_clock, open_browser
):
    with Server(tmp_path, altered_program(tmp_path, server_clock.code)) as site:
        you = open_browser(site.url)
        host = Bot(site)
        Bot(site).join(host.open(seats=2))
        you.page.goto(f"/tables/{host.table}/")
        you.sees("every seat is taken")
        expect(you.page.locator("main[data-live]")).to_be_visible()
        server_clock.put_forward(TEN_CLOCKS + 1)
        you.page.evaluate(PUT_FORWARD, TEN_CLOCKS + 1)
        expect(you.button("Take a seat")).to_be_visible(timeout=20_000)
        you.press("Take a seat")
        expect(you.button("Bet")).to_be_visible()


def test_a_double_tap_on_stay_adds_no_chip(visit, stack):
    stack("TS 9H KD 8C " * 2)
    you = visit(PHONE, has_touch=True)
    you.sit("Las Vegas")
    you.bet(50)
    box = you.box("#stand")
    spot = (box["x"] + 22, box["y"] + box["height"] / 2)
    # The page's time stands still, so a slow machine cannot stretch the gap between the taps.
    you.page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")
    you.page.touchscreen.tap(*spot)
    expect(you.button("Deal")).to_be_visible()
    assert you.page.evaluate("([x, y]) => document.elementFromPoint(x, y).id", spot) == "chip-500"
    you.page.touchscreen.tap(*spot)
    expect(you.page.locator("#amount")).to_have_value("50")

    you.page.evaluate("() => { const now = performance.now(); performance.now = () => now + 999; }")
    you.page.touchscreen.tap(*spot)
    expect(you.page.locator("#amount")).to_have_value("500")

    you.press("Deal")
    you.page.touchscreen.tap(*spot)
    expect(you.page.locator("#chip-500")).to_be_visible()
    you.press("Clear")
    you.page.touchscreen.tap(*spot)
    expect(you.page.locator("#amount")).to_have_value("500")
