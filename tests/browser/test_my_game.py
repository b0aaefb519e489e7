import re

import pytest
from playwright.sync_api import expect

from games.engine.rules import SWITCHES, Rules
from games.forms.idle_rules import without_idle_rules
from games.models import Casino, Table

from .pages import PHONE


def answer(you, answers):
    for label, value in answers.items():
        field = you.page.get_by_label(label, exact=True)
        if isinstance(value, bool):
            field.set_checked(value)
        elif label.endswith("bet"):
            field.fill(value)
        else:
            field.select_option(value)


def pick(you, casino):
    you.page.goto("/")
    you.follow("Change my game")
    you.page.get_by_role("link", name=casino).click()
    you.page.wait_for_load_state()


def open_the_tables_chart(you):
    you.follow("Chart")
    you.page.wait_for_url("**/learn/charts/**")


def test_a_european_double_against_a_ten(visit, stack):
    stack("6S TH 5D 9C AS")
    you = visit(PHONE)
    pick(you, "European")
    you.check_page("my-game")
    you.press("Save")
    you.sees("Your game: European")
    you.press("Play")
    you.bet(100)
    assert you.cards(".dealer") == ["10 of hearts"]
    you.press("Double")
    you.sees("Mistake: cost $2.", "#coach")
    you.sees("Hit was better.", "#coach")
    assert you.cards(".dealer") == ["10 of hearts", "ace of spades"]
    you.has_balance("$4,800")
    open_the_tables_chart(you)
    expect(you.page.locator("#hard11-10")).to_have_accessible_name("H: Hit")


def test_strip_rules_by_hand_resplit_aces_and_a_shared_chart(visit, stack):
    stack("AS 6H AD TC AH 9S 8S 7S TD")
    you = visit()
    pick(you, "Las Vegas")
    answer(you, {"Minimum bet": "15", "Maximum bet": "2,000", "Split to": "4"})
    switches = ("Dealer hits soft 17", "Double after split", "Resplit aces", "Late surrender")
    answer(you, dict.fromkeys(switches, True))
    you.sees("House edge 0.46%")
    you.check_page("my-game-by-hand")
    you.press("Save and play", "Clear", "$10", "$5", "Deal", "Split", "Split")
    you.has_balance("$5,045")
    assert Table.objects.get().rules == Casino.objects.get(slug="vegas-strip").house_rules
    open_the_tables_chart(you)
    friend = visit()
    friend.page.goto(you.page.url)
    friend.sees("House edge 0.46%")
    expect(friend.page.locator("#hard11-1")).to_have_accessible_name(re.compile("Double"))
    assert friend.page.inner_text(".charts") == you.page.inner_text(".charts")


def test_no_figure_shows_for_answers_that_have_changed(visit):
    you = visit()
    you.page.goto("/my-game/")
    held = []
    you.page.route("**/my-game/vegas-strip/?*", lambda route: held.append(route))
    for answers in ({"Blackjack pays": "6:5"}, {"Minimum bet": "30"}):
        with you.page.expect_request("**/my-game/vegas-strip/?*"):
            answer(you, answers)
        expect(you.page.locator("#edge")).to_be_hidden()
    earlier, later = held
    later.continue_()
    you.sees("6:5 costs you $29 more an hour at $30.")
    earlier.fulfill(body="An old figure")
    you.page.unroute("**/my-game/vegas-strip/?*")
    you.sees("6:5 costs you $29 more an hour at $30.")
    you.page.reload()
    you.sees("6:5 costs you $29 more an hour at $30.")

    you.page.route("**/my-game/vegas-strip/?*", lambda route: route.fulfill(status=429))
    answer(you, {"Blackjack pays": "3:2"})
    you.sees("cannot be worked out just now")
    expect(you.page.locator("#edge")).to_have_count(0)


def test_the_chooser_without_javascript(visit):
    you = visit(java_script_enabled=False)
    pick(you, "Vegas Strip")
    answer(you, {"Blackjack pays": "6:5"})
    you.press("Update the figures")
    you.sees("6:5 costs you $14 more an hour at $15.")
    you.press("Save and play")
    you.sees("Vegas Strip (custom)")


def withdrawn(you):
    switches = you.page.locator(".question [type=checkbox]:not(:visible)").all()
    return {switch.get_attribute("name") for switch in switches}


@pytest.mark.parametrize("path", ["/my-game/las-vegas/", "/learn/calculator/?casino=las-vegas"])
def test_the_switches_withdrawn_are_those_that_the_server_ignores(visit, path):
    you = visit(java_script_enabled=False)
    you.page.goto(path)
    if "calculator" in path:
        you.page.get_by_text("Table rules").click()
    sent = Rules().as_dict() | dict.fromkeys(SWITCHES, True) | {"peek": False}
    you.page.uncheck("[name=insurance]")
    sent["insurance"] = False
    steps = [("max_hands", hands) for hands in (1, 2, 3)]
    for name, value in (*steps, ("double_on", "none"), ("hole_card", False)):
        you.page.select_option(f"[name={name}]", str(value))
        sent[name] = value
        kept = without_idle_rules(sent, has_stakes=True)
        assert withdrawn(you) == {name for name in sent if kept[name] != sent[name]}


def test_a_host_cannot_list_a_solo_table_or_insure_no_stakes(visit):
    you = visit(java_script_enabled=False)
    you.page.goto("/host/classic/")
    you.page.get_by_text("Change the rules").click()
    answer(you, {"Seats": "1"})
    assert withdrawn(you) >= {"listed", "insurance"}
    you.sees("Needs a seat for somebody else.")
    answer(you, {"Seats": "2", "Minimum bet": "5"})
    assert withdrawn(you).isdisjoint({"listed", "insurance"})
