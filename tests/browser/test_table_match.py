"""A table match from its waiting room to its podium."""

import signal

import pytest
from playwright.sync_api import expect

from games.services.matches import ending, entering, hosting
from tests.factories import PlayerFactory
from tests.matches import bet_and_stand, game_at, table_match
from tests.server import Server
from tests.stacked import stacked_program

from .pages import DESKTOP, PHONE, SMALL_PHONE

SEATS = ("Mira", "Computer", "Jonas", "Sam")
MINIMUM = 15
BETS = {"Mira": 50, "Jonas": 100, "Sam": 25}
DEALERS_TOTAL = 19
# For each round, the seats' totals. Each is a ten and one more card, and everyone stands.
TOTALS = [(20, 20, 18, 19), (17, 18, 20, 20), (20, 19, 20, 17)] * 3 + [(18, 20, 20, 20)]
SILENT_ROUND = 3
RESTART_ROUND = 6
LINES_OF_EACH = """(elements) => elements.map((element) => {
    const range = new Range();
    range.selectNodeContents(element);
    return new Set([...range.getClientRects()].map((box) => box.top)).size;
})"""


def cards_for(totals):
    second_cards = [f"{'789T'[total - 17]}H" for total in totals]
    return " ".join(["TS TD KS KD 9C", *second_cards, "TC"])


def recount():
    """Each seat's stack at the start and after every round, from the cards and the bets alone."""
    rows = [[1000] * len(SEATS)]
    for number, totals in enumerate(TOTALS, start=1):
        row = []
        for name, stack, total in zip(SEATS, rows[-1], totals, strict=True):
            is_silent = name == "Sam" and number == SILENT_ROUND
            bet = MINIMUM if is_silent else BETS.get(name, MINIMUM)
            result = (total > DEALERS_TOTAL) - (total < DEALERS_TOTAL)
            row.append(stack + result * bet)
        rows.append(row)
    return {name: [f"${row[seat]:,}" for row in rows] for seat, name in enumerate(SEATS)}


def gather(mira, jonas, sam):
    mira.page.goto("/")
    mira.follow("Matches")
    mira.follow("Host a table match")
    mira.fill(nickname="Mira")
    mira.page.get_by_label("10").check()
    mira.press("Open the waiting room", "Add a computer")

    jonas.page.goto(mira.page.locator("#secret").text_content())
    sam.page.goto("/matches/")
    sam.fill(code=mira.page.locator(".match-code strong").text_content().lower())
    sam.press("Find it")
    for name, visitor in (("Jonas", jonas), ("Sam", sam)):
        visitor.fill(nickname=name)
        visitor.press("Join the match")
        mira.sees(name)


def all_reach_the_table(visitors):
    for each in visitors:
        each.page.wait_for_url("**/tables/**")
        each.sees("Round 1 of 10")
    assert len({each.page.url for each in visitors}) == 1


def place_bets(players):
    for name, visitor in players.items():
        expect(visitor.button("Bet")).to_be_enabled()
        visitor.fill(amount=str(BETS[name]))
        visitor.press("Bet")


def stacks_in_the_charts_table(visitor):
    names = visitor.page.locator(".figures-by-round thead .number").all_text_contents()
    figures = visitor.page.locator(".figures-by-round td").all_text_contents()
    return {name: figures[column :: len(names)] for column, name in enumerate(names)}


@pytest.mark.soak
def test_three_friends_and_a_computer_play_to_the_podium_and_again(
    tmp_path, database, server_clock, open_browser
):
    program = stacked_program(tmp_path, " ".join(map(cards_for, TOTALS)), server_clock.code)
    with Server(tmp_path, program, BLACKJACK_TURN_SECONDS=600, **database) as site:
        everyone = [open_browser(site.url, size) for size in (DESKTOP, PHONE, PHONE)]
        mira, jonas, sam = everyone
        gather(mira, jonas, sam)
        mira.press("Start the match")
        all_reach_the_table(everyone)

        for number in range(1, len(TOTALS) + 1):
            players = {"Mira": mira, "Jonas": jonas, "Sam": sam}
            if number == SILENT_ROUND:
                del players["Sam"]
            place_bets(players)
            if number == SILENT_ROUND:
                server_clock.put_forward(600)
            if number == RESTART_ROUND:
                site.stop(signal.SIGKILL)
                site.start()
            for visitor in players.values():
                visitor.press("Stay")
            if number == SILENT_ROUND:
                mira.sees("Sam to play")
                server_clock.put_forward(600)

        stacks = recount()
        in_order = ["Jonas", "Mira", "Sam", "Computer"]
        for each in everyone:
            each.follow("See the podium")
            each.sees("You win!" if each is jonas else "Jonas wins!")
            expect(each.page.locator(".step .name")).to_have_text(in_order[:3])
            expect(each.page.locator(".stacks .name")).to_have_text(in_order)
            expect(each.page.locator(".stacks b")).to_have_text([stacks[n][-1] for n in in_order])
            assert stacks_in_the_charts_table(each) == stacks
        jonas.check_page("friday-podium")

        sam.press("Rematch")
        for each in (mira, jonas):
            each.press("Go to the rematch")
            each.sees("You are in.")
        sam.press("Start the match")
        all_reach_the_table(everyone)
        assert site.run("audit").returncode == 0
    assert "Traceback" not in site.log.read_text()


def wait_for_news(visitor):
    """Until two polls have brought some, which shows that the page set the first aside."""
    for _ in range(2):
        with visitor.page.expect_response(lambda reply: reply.status == 200):
            visitor.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_news_disturbs_neither_typing_nor_a_tap(visit, ada, bob, staff):
    match = hosting.open_table_match(ada, game_at())
    you = visit(PHONE)
    you.page.goto(f"/matches/{match.pk}/", wait_until="networkidle")
    nickname = you.page.get_by_label("Your nickname")
    nickname.fill("Sam")
    entering.join(match.pk, bob)
    wait_for_news(you)
    expect(you.page.locator(".entrants .name")).to_have_text(["ada"])

    nickname.blur()
    expect(you.page.get_by_role("status")).to_have_text("2 in")
    you.button("Join the match").hover()
    you.page.mouse.down()
    entering.join(match.pk, staff)
    wait_for_news(you)
    you.page.mouse.up()
    expect(you.page.locator(".entrants .name")).to_have_text(["ada", "bob", "boss", "Sam"])

    ending.finish(match.pk, ada)
    you.sees("This match was called off")


@pytest.mark.soak
def test_no_name_on_the_podium_breaks_in_mid_word_on_the_smallest_phone(visit, stack):
    stack("TS TH TD 9C KH 9H 8H TC")
    players = [PlayerFactory(username=name) for name in ("Konigsberg", "Maximiliane", "Bo")]
    match = table_match(*players, rounds=1)
    bet_and_stand(match, dict.fromkeys(players, 55))
    you = visit(SMALL_PHONE)
    you.page.goto(f"/matches/{match.pk}/")
    lines = you.page.locator(".step .name, .stacks .name").evaluate_all(LINES_OF_EACH)
    assert lines == [1] * 6
    you.check_page("podium-long-names")
