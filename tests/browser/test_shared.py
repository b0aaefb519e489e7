from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from games.engine.moves import parse_move
from games.models import Table
from games.services.table import play, seating
from tests.factories import PlayerFactory
from tests.server import Server
from tests.stacked import stacked_program

from .pages import ALL_SIZES, DESKTOP, PHONE

FOUR_SEATS = "8S TH 9D AS 6H 8H QD 7C KS TC 3S KD TD 9C"
FIVE_SEATS = "TS TH TD TC 9S 9H KS KH KD KC 9D 8C"
SCREEN = """() => [...document.querySelectorAll("#felt .hand")].map((hand) =>
    [...hand.querySelectorAll(".card:not(.waiting)")].map((card) => card.ariaLabel).join())"""
SHOW = "(html) => import('/static/js/table/update.js').then((update) => update.show(html))"
NICKNAMES = ["Mira", "Jonas", "Σοφία", "Sam", "sam"]
LABELS = ["Mira", "Jonas", "Σοφία", "Sam", "sam (5)"]
NOTE_WAKE_LOCK = "navigator.wakeLock.request = async (kind) => { window.keptAwake = kind; }"
WHO_IS_WHO = """() => [...document.querySelectorAll(".seat .name")].map((name) =>
    name.checkVisibility({ visibilityProperty: true }) && name.textContent)"""


def host(you, nickname=""):
    you.page.goto("/host/las-vegas/")
    you.page.get_by_text("Change the rules").click()
    you.page.get_by_label("Split to").select_option("4")
    you.fill(nickname=nickname)
    you.check_page("host")
    you.press("Open the table")
    return "/" + you.page.url.split("/", 3)[3]


def place_bet(you, amount=50):
    expect(you.button("Bet")).to_be_enabled()
    you.fill(amount=str(amount))
    you.press("Bet")


def all_agree(visitors, status):
    for each in visitors:
        expect(each.page.locator(".status")).to_contain_text(status, timeout=60_000)
    screens = [each.page.evaluate(SCREEN) for each in visitors]
    assert screens == screens[:1] * len(visitors)
    return screens[0]


def name(you):
    return you.page.locator(".seat--yours .name").text_content()


@pytest.mark.soak
def test_five_players_and_a_watcher(tmp_path, database, server_clock, open_browser):
    """On PostgreSQL, they are spread over two server processes."""
    program = stacked_program(tmp_path, f"{FOUR_SEATS} {FIVE_SEATS}", server_clock.code)
    with ExitStack() as stack:
        sites = [
            stack.enter_context(Server(tmp_path, program, BLACKJACK_TURN_SECONDS=600, **database))
            for _ in range(2 if database else 1)
        ]
        sizes = (DESKTOP, PHONE, PHONE, DESKTOP, PHONE, PHONE)
        everyone = [open_browser(sites[n % len(sites)].url, size) for n, size in enumerate(sizes)]
        first, second, dropped, fourth, late, watcher = everyone
        path = host(first)
        for each in everyone[1:]:
            each.page.goto(path)
        for each in (second, dropped, fourth):
            each.press("Take a seat")
        for each in everyone:
            expect(each.page.locator("main[data-live]")).to_be_visible()

        fourth.fill(amount="12")
        for each in (first, second, dropped):
            place_bet(each)
        fourth.sees("3 of 4 have bet")
        fourth.page.keyboard.type("5")
        fourth.press("Bet")
        fourth.has_balance("$4,875")

        late.press("Take a seat")
        late.sees("You have a seat. You play from the next round.")
        first.sees("next round")
        dropped.page.context.set_offline(True)
        dropped.sees("Connection lost")
        first.press("Split", "Hit", "Stay")
        second.press("Stay")
        dropped.page.context.set_offline(False)
        assert len(all_agree(everyone, f"{name(dropped)} to play")) == 6
        expect(dropped.page.locator("#offline")).to_be_hidden()
        dropped.press("Stay")
        all_agree(everyone, "Place your bets")
        first.has_balance("$5,100")
        fourth.has_balance("$5,187.50")
        first.has_score(2, 0, 0)

        for each in everyone[:5]:
            place_bet(each)
        for each in everyone[:4]:
            each.press("Stay")
        expect(watcher.page.get_by_role("timer")).to_contain_text(" s")
        all_agree(everyone, f"{name(late)} to play")
        server_clock.put_forward(600)
        assert len(all_agree(everyone, "Place your bets")) == 6  # The clock stood for it.
        late.has_balance("$5,050")
        late.sees("Time ran out")
        expect(watcher.page.locator("#narrator")).to_contain_text("Out of time")
        watcher.sees("every seat is taken")
        assert sites[0].run("audit").returncode == 0
    assert "Traceback" not in sites[0].log.read_text()


@pytest.mark.parametrize("size", ALL_SIZES)
def test_five_seats_with_splits_are_readable_and_kept_current_by_polling(visit, size, stack):
    stack("TS 8H 7D 9C AS 6H 6S 8D 4H 9H KS TC 2D 3C 8S TD TH 2S KD KH 7S 9D")
    others, you = PlayerFactory.create_batch(4), visit(size)
    path = host(you)
    table = Table.objects.get().pk
    you.check_page("shared-empty")
    you.page.locator("[data-invite]").first.click()
    you.sees(path, "dialog")
    you.press("Close")

    def moves(player, actions):
        for action in actions.split():
            play.act(table, player, parse_move(action))

    for each in others:
        seating.join(table, each)
        play.bet(table, each, 25000)
    you.sees("4 of 5 have bet")
    you.check_page("shared-betting")
    you.page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    expect(you.page).to_have_title("Your turn! Las Vegas · Blackjack")
    you.press("Bet", "Hit", "Hit")
    expect(you.page).to_have_title("Las Vegas · Blackjack")
    moves(others[0], "split split stand stand")
    you.sees(f"{others[0]} to play")
    expect(you.page.locator(".seat").nth(1).locator(".card")).to_have_count(6)
    you.check_page("shared-playing")
    you.check_fits_one_screen()
    moves(others[0], "stand")
    moves(others[1], "double")
    moves(others[2], "split stand stand")
    you.sees("Place your bets")
    you.check_page("shared-settled")
    you.check_fits_one_screen()


def test_an_older_update_is_ignored_and_a_newer_replays_no_animation(visit, bob, stack):
    stack("2S 6H 3D TC 2D")
    you = visit(reduced_motion="no-preference")
    path = host(you)
    you.press("Bet")
    older = you.page.request.get(path, headers={"HX-Request": "true"}).text()
    you.press("Hit")
    you.page.evaluate(SHOW, older)
    assert len(you.cards()) == 3
    you.watch_motion()
    seating.join(Table.objects.get().pk, bob)
    you.sees("bob")
    assert you.moved() == []
    expect(you.button("Hit")).to_be_focused()
    table = Table.objects.get()
    seating.leave(table.pk, table.seats.get(number=1).player)
    you.sees("You left Las Vegas")


@pytest.mark.soak
def test_five_phones_tell_who_is_who_at_every_step_of_three_rounds(tmp_path, open_browser):
    split_and_double = "8S 6S TD TC 9S 7H 8H 5H KD KC 9D TC TS TH 9C"
    insured = "TS TH TD TC 9S AH KS KH KD KC 9D 8C"
    program = stacked_program(tmp_path, f"{split_and_double} {insured} {FIVE_SEATS}")
    rounds = [
        [(0, "Split"), (0, "Stay"), (0, "Stay"), (1, "Double"), *((n, "Stay") for n in (2, 3, 4))],
        [*((n, "Insure") for n in range(5)), *((n, "Stay") for n in range(5))],
        [(n, "Stay") for n in range(5)],
    ]
    with Server(tmp_path, program, BLACKJACK_TURN_SECONDS=600) as site:
        phones = [open_browser(site.url, PHONE) for _ in NICKNAMES]
        path = host(phones[0], NICKNAMES[0])
        for phone, nickname in zip(phones[1:], NICKNAMES[1:], strict=True):
            phone.page.goto(path)
            phone.fill(nickname=nickname)
            phone.press("Take a seat")
        for moves in rounds:
            for seat, button in [*((n, "Bet") for n in range(5)), *moves]:
                phones[seat].press(button)
                version = phones[seat].page.get_attribute("#felt", "data-version")
                for phone, label in zip(phones, LABELS, strict=True):
                    expect(phone.page.locator("#felt")).to_have_attribute("data-version", version)
                    assert (phone.page.evaluate(WHO_IS_WHO), name(phone)) == (LABELS, label)
                    assert phone.layout_faults() == []


def test_a_visitor_takes_the_seat_they_tap_and_reactions_float_until_muted(tmp_path, open_browser):
    with Server(tmp_path) as site:
        first = open_browser(site.url)
        second = open_browser(site.url, PHONE)
        second.page.add_init_script(NOTE_WAKE_LOCK)
        second.page.goto(host(first, "Mira"))
        seat_four = second.page.locator("[data-seat='4']").get_by_role("button", name="Sit here")
        second.fill(nickname="The Dealer")
        seat_four.click()
        expect(second.page.locator("#notice")).to_be_visible()
        expect(second.page.locator("#nickname")).to_have_value("The Dealer")
        second.check_page("shared-visitor")
        second.fill(nickname="")
        second.page.locator("#nickname").press_sequentially("<b>Shiraz?")
        seat_four.click()
        first.sees("<b>Shiraz?", "[data-seat='4']")
        expect(second.page.locator("main[data-live]")).to_be_visible()
        assert second.page.evaluate("window.keptAwake") == "screen"

        second.press("React", "Nice hand")
        first.sees("Nice hand", ".reaction")
        first.press("React", "Mute reactions")
        first.check_page("reactions")
        second.press("React", "Ouch")
        second.sees("Ouch", "#narrator")
        first.press("Thanks")  # It comes by the same socket, after the one that was muted.
        first.sees("Mira: Thanks", "#narrator")
        assert "Ouch" not in first.page.inner_text("#narrator")


WATCH_COMPUTER = """() => {
    window.seen = [];
    new MutationObserver(() => {
        const seat = document.querySelector(".seat--computer");
        if (!seat) return;
        const totals = [...seat.querySelectorAll(".hand:not([hidden]) .total b")];
        const now = totals.map((total) => total.textContent).join();
        if (now && seen.at(-1) !== now) seen.push(now);
    }).observe(document.getElementById("felt"), {subtree: true, childList: true, attributes: true});
}"""


def test_a_computer_is_added_in_one_tap_and_splits_at_the_viewers_pace(visit, stack):
    stack("AS 8S 6H KD 8H TC TD 9S 9H")
    you = visit(PHONE, reduced_motion="no-preference")
    host(you)
    you.button("+ Computer").first.dblclick()
    expect(you.page.locator(".seat--computer")).to_have_count(1)
    you.wait()
    you.page.evaluate(WATCH_COMPUTER)
    you.press("Bet")
    assert you.page.evaluate("seen") == ["8", "16", "8,8", "18,8", "18,17"]
    expect(you.page.get_by_role("timer")).to_have_count(0)
    you.press("Remove Computer")
    expect(you.page.locator(".seat--computer")).to_have_count(0)


WATCH_THE_ENDING = """() => {
    window.seen = [];
    const felt = document.getElementById("felt");
    new MutationObserver(() => {
        const cards = felt.querySelectorAll(".card:not(.waiting)").length;
        const now = [cards, Number(felt.querySelector("[data-left]").textContent)];
        if (String(seen.at(-1)) !== String(now)) seen.push(now);
    }).observe(felt, {subtree: true, childList: true, attributes: true});
}"""
SHOW_IN_MID_DEAL = """async ([first, second]) => {
    const { show } = await import("/static/js/table/update.js");
    show(first);
    await show(second);
}"""


def test_neither_the_shoe_nor_a_quick_next_bet_gives_the_ending_away(visit, bob, stack):
    stack("TS TH 2H KS KH 3C 4D TD")
    you = visit(reduced_motion="no-preference")
    path = host(you)
    table = Table.objects.get().pk
    seating.join(table, bob)
    play.bet(table, bob, 5000)
    you.press("Bet", "Stay")
    you.page.route(f"**{path}", lambda poll: None)  # The test brings the updates itself.
    you.page.evaluate(WATCH_THE_ENDING)

    play.act(table, bob, parse_move("stand"))
    ending = you.page.request.get(path, headers={"HX-Request": "true"}).text()
    play.bet(table, bob, 5000)
    next_bet = you.page.request.get(path, headers={"HX-Request": "true"}).text()
    you.page.evaluate(SHOW_IN_MID_DEAL, [ending, next_bet])
    assert you.page.evaluate("seen") == [[6, 306], [7, 305], [8, 304], [6, 304]]
