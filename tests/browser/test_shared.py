from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from games.engine.moves import parse_move
from games.models import Table
from games.services import play, seating
from tests.factories import PlayerFactory
from tests.server import Server
from tests.stacked import stacked_program

from .pages import DESKTOP, PHONE, SMALL_PHONE

FOUR_SEATS = "8S TH 9D AS 6H 8H QD 7C KS TC 3S KD TD 9C"
FIVE_SEATS = "TS TH TD TC 9S 9H KS KH KD KC 9D 8C"
SCREEN = """() => [...document.querySelectorAll("#felt .hand")].map((hand) =>
    [...hand.querySelectorAll(".card:not(.waiting)")].map((card) => card.ariaLabel).join())"""


def host(you):
    you.page.goto("/")
    you.follow("Host a table at Las Vegas")
    you.page.get_by_text("Change the rules").click()
    you.page.get_by_label("Split to").select_option("4")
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
    return you.page.locator("#controls").get_attribute("data-name")


def test_five_players_and_a_watcher(tmp_path, database, open_browser):
    """On PostgreSQL, they are spread over two server processes."""
    program = stacked_program(tmp_path, f"{FOUR_SEATS} {FIVE_SEATS}")
    with ExitStack() as stack:
        sites = [
            stack.enter_context(Server(tmp_path, program, BLACKJACK_TURN_SECONDS=20, **database))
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
        late.sees("NEXT ROUND")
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
        assert len(all_agree(everyone, "Place your bets")) == 6  # The clock stood for it.
        late.has_balance("$5,050")
        late.sees("Time ran out")
        expect(watcher.page.locator("#narrator")).to_contain_text("Out of time")
        watcher.sees("every seat is taken")
        assert sites[0].run("audit").returncode == 0
    assert "Traceback" not in sites[0].log.read_text()


@pytest.mark.parametrize("size", [DESKTOP, PHONE, SMALL_PHONE], ids=str)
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
    you.sees("Player Wins")
    you.check_page("shared-settled")
    you.check_fits_one_screen()


def test_an_older_update_is_ignored_and_a_newer_replays_no_animation(visit, bob, stack):
    stack("2S 6H 3D TC 2D")
    you = visit(reduced_motion="no-preference")
    path = host(you)
    you.press("Bet")
    older = you.page.request.get(path, headers={"HX-Request": "true"}).text()
    you.press("Hit")
    you.page.evaluate("(html) => import('/static/js/update.js').then((m) => m.show(html))", older)
    assert len(you.cards()) == 3
    you.page.evaluate("addEventListener('animationstart', () => window.moved = true)")
    seating.join(Table.objects.get().pk, bob)
    you.sees("bob")
    assert you.page.evaluate("window.moved") is None
    expect(you.button("Hit")).to_be_focused()
    table = Table.objects.get()
    seating.leave(table.pk, table.seats.get(number=1).player)
    you.sees("You no longer have a seat")
