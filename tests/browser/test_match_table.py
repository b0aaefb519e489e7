"""Playing at a match's table: what waits for the cards, the way on, and checking the shoes."""

import json

import pytest
from django.core.management import call_command
from playwright.sync_api import expect

from games.engine.moves import parse_move
from games.models import Shoe
from games.services.matches import ending, entering
from games.services.matches.daily import todays_daily
from games.services.table import play
from tests.factories import play_round
from tests.matches import duplicate_match, table_match, table_of
from tests.server import Server
from tests.stacked import stacked_program

from .pages import PHONE
from .test_fairness import has_checks, play_a_round
from .test_table_layout import sit_at

# Notes what the page shows whenever it changes, beside the number of the dealer's cards.
WATCH = """() => {
    window.seen = [];
    const shown = (selector) => [...document.querySelectorAll(selector)]
        .filter((each) => each.checkVisibility({ visibilityProperty: true }));
    const text = (selector) => shown(selector).map((each) => each.textContent).join(" | ");
    new MutationObserver(() => seen.push(
        [shown(".dealer .card").length, text(".progress, .standing, #balance, #onward")]
    )).observe(document.body, { subtree: true, attributes: true, childList: true });
}"""
START_A_MATCH = """async (body) => {
    const token = document.cookie.match(/XSRF-TOKEN=(\\w+)/)[1];
    const headers = { "Content-Type": "application/json", "X-XSRF-TOKEN": token };
    const post = async (url, data) =>
        (await fetch(url, { method: "POST", headers, body: JSON.stringify(data) })).json();
    const match = await post("/api/matches/", body);
    return (await post(`/api/matches/${match.id}/start/`, {})).you.table;
}"""


def test_stacks_places_the_counter_and_the_way_on_wait_for_the_last_card(visit, ada, bob, stack):
    stack("TS TH 2C TD 7H 3C 4D 5D 4H")
    match = table_match(bob, ada, rounds=1)
    table = table_of(match, ada)
    play_round(table, bob, bet=100)
    play_round(table, ada, bet=200)
    play.act(table.pk, bob, parse_move("stand"))
    you = visit(PHONE, reduced_motion="no-preference")
    sit_at(you, table, ada)
    you.page.evaluate(WATCH)
    you.press("Stay")
    you.sees("See the podium")
    seen = you.page.evaluate("seen")
    assert {cards for cards, _ in seen} == {2, 3, 4, 5}
    before = {text for cards, text in seen if cards < 5}
    assert before == {"$800 | Last round: 1 of 1 | 1st $1,000 | 1st $1,000"}
    assert seen[-1][1] == "$800 | Match over | 1st $1,100 | 2nd $800 | See the podium"
    you.sees("Match over. You are 2nd with $800.", "#narrator")
    you.check_page("match-over")
    you.follow("See the podium")
    assert you.page.url.endswith(f"/matches/{match.pk}/")


def test_a_hidden_bet_the_last_round_and_an_end_in_mid_hand(visit, ada, bob, stack):
    stack("TS TH TC TD 7H 9C " * 2)
    match = table_match(ada, bob, rounds=2)
    table = table_of(match, ada)
    you = visit()
    other = visit(PHONE)
    sit_at(you, table, ada)
    sit_at(other, table, bob)
    you.fill(amount="135")
    you.press("Bet")
    expect(you.page.locator("[data-seat='1'] .stake:visible")).to_have_text("$135")
    expect(other.page.locator("[data-seat='1'] .stake:visible")).to_have_text("Has bet")
    other.check_page("match-hidden-bet")
    other.press("Bet")
    for each in (you, other):
        expect(each.page.locator("[data-seat='1'] .stake:visible")).to_have_text("Stake $135")
    for each in (you, other):
        each.sees("Your turn", "#narrator")
        expect(each.button("Stay")).to_be_enabled()
        each.press("Stay")
    you.sees("Last round: 2 of 2. You are 1st with $1,135.", "#narrator")
    you.has_balance("$1,135")
    other.follow("Players")
    other.sees("2nd · $950", "dialog")
    other.check_page("match-players")
    other.press("Close")

    play_round(table, ada)
    play_round(table, bob)
    ending.finish(match.pk, ada)
    you.sees("The table stayed for you.")
    you.sees("See the podium")
    you.press("Menu")
    expect(you.button("Leave, and keep my seat")).to_have_count(0)


@pytest.mark.soak
def test_by_socket_from_a_missed_bet_to_the_computers_playing_on(
    tmp_path, server_clock, open_browser
):
    program = stacked_program(tmp_path, "TS TH TD TC 7H KH KD 9C " * 2, server_clock.code)
    with Server(tmp_path, program, BLACKJACK_TURN_SECONDS=600) as site:
        you = open_browser(site.url, PHONE)
        you.sit("Las Vegas")
        body = {"format": "table", "casino": "las-vegas", "rounds": 5, "computers": 2}
        you.page.goto(f"/tables/{you.page.evaluate(START_A_MATCH, body)}/")
        expect(you.page.locator("main[data-live]")).to_be_visible()
        server_clock.put_forward(600)
        you.sees("Time ran out. The table bet $50 for you.")
        you.press("Stay")
        you.has_balance("$950")
        you.fill(amount="950")
        you.press("Bet")
        expect(you.button("Stay")).to_be_enabled()
        you.press("Stay")
        you.sees("You sit out.")
        you.sees("−$950", ".seat--yours")
        you.check_page("match-sitting-out")
        server_clock.put_forward(10)
        you.sees("See the podium")
        you.sees("3rd $0", ".seat--yours")


def test_a_duplicate_matchs_shoes_verify_after_its_end(visit, ada, capsys):
    match = duplicate_match(ada, rounds=2)
    you = visit(PHONE)
    sit_at(you, table_of(match, ada), ada)
    play_a_round(you)
    play_a_round(you)
    you.sees("See your result")
    you.check_page("duplicate-over")
    you.follow("Fairness")
    you.sees(f"This match {match.commitment}", "dialog")
    you.check_page("duplicate-fairness")
    you.press("Close")
    ending.finish(match.pk, ada)
    you.follow("Fairness")
    you.sees("Round 1 Round 2", "dialog")
    you.follow("Round 2")
    you.sees("The cards match the sealed shuffle.")
    has_checks(you, *["Passed"] * 4)
    you.check_page("duplicate-shoe")

    with you.page.expect_download() as download:
        you.follow("Download shoe.json")
    noted = [f"--commitment={match.commitment}", "--client-seed=round-2"]
    call_command("verify", str(download.value.path()), *noted)
    assert "Not checked" not in capsys.readouterr().out

    shoe = json.loads(download.value.path().read_text()) | {"number": 1}
    you.page.route("**/api/shoes/*/", lambda route: route.fulfill(json=shoe))
    you.page.reload()
    you.sees("The client seed is round-2, which cannot be that of round 1.")
    you.follow("Round 2")
    you.check_page("duplicate-round")


@pytest.mark.soak
def test_the_daily_on_a_phone_and_its_last_shoe(visit, ada):
    entering.join(todays_daily(), ada)
    entrant = ada.entrants.get()
    you = visit(PHONE)
    sit_at(you, entrant.table, ada)
    for number in range(1, 20):
        you.sees(f"Round {number} of 20", ".tally")
        play_a_round(you)
    you.sees("Last round: 20 of 20", ".tally")
    you.press("Menu")
    you.check_page("daily-menu")
    you.page.keyboard.press("Escape")
    play_a_round(you)
    you.sees("See your result")
    entrant.match.ends_at = entrant.match.started_at
    entrant.match.save()
    ending.finish_ended_matches()
    you.page.goto(Shoe.objects.get(number=20).get_absolute_url())
    has_checks(you, "Passed", "Passed", "Passed", "Not checked")
