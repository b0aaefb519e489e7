import pytest
from playwright.sync_api import expect

from games.models import Decision, Round

from .pages import ALL_SIZES, DESKTOP, PHONE, SIDEWAYS_SIZES

WIN, LOSS, PUSH = "9S KH 8D 8C 3C", "TS KH 6D 9C QC", "TS 9H 9D KC"
ELEVEN_CARDS = "2S 9C 2H 8D 2D 2C 3S 3H AS AH AD AC AS"


def deal(visitor):
    visitor.page.goto("/")
    visitor.press("Deal a hand")
    return visitor


def test_a_win_a_loss_and_a_push(visit, size, stack):
    stack(WIN, LOSS, PUSH)
    you = visit(size)
    you.page.goto("/")
    you.check_page("lobby")
    you.press("Deal a hand")
    assert you.cards(".dealer") == ["face-down card", "king of hearts"]
    you.sees("10", ".dealer")
    you.check_page("classic")
    you.press("Hit", "Stay")
    you.sees("Player Wins")
    you.has_score(1, 0, 0)
    assert you.cards(".dealer") == ["8 of clubs", "king of hearts"]
    you.check_page("classic-win")
    you.check_fits_one_screen()
    you.press("New Hand", "Hit")
    you.sees("Dealer Wins")
    you.has_score(1, 1, 0)
    assert you.style(".banner", "backgroundColor") == "rgb(229, 63, 63)"
    you.check_page("classic-loss")
    you.press("New Hand", "Stay")
    you.sees("Push", ".banner")
    you.has_score(1, 1, 1)
    assert you.style(".banner", "backgroundColor") == "rgb(221, 221, 221)"
    you.check_page("classic-push")


def test_the_required_look(visit, stack):
    stack(WIN)
    you = deal(visit(DESKTOP))
    assert you.style("main", "backgroundColor") == "rgb(47, 111, 38)"
    assert you.box(".scoreboard") == {"x": 48, "y": 48 + 64, "width": 280, "height": 64}
    first, second = (card.bounding_box() for card in you.page.locator(".seats .card").all())
    assert first["height"] == 160
    assert first["x"] + first["width"] - second["x"] == pytest.approx(70, abs=0.1)
    total = you.box(".seats .total")
    assert (total["width"], total["height"], total["x"] + 80) == (80, 40, first["x"])
    assert you.box("#hit")["width"] == 140
    assert you.box("#hit")["x"] > second["x"] + second["width"]
    you.sees("PLAYER 1")
    you.press("Stay")
    assert (you.box(".banner")["x"], you.box(".banner")["width"]) == (400, 480)
    you.page.set_viewport_size(PHONE)
    assert (you.box(".banner")["width"], you.box(".scoreboard")["width"]) == (320, 360)
    assert you.box(".seats .card")["height"] == 160


@pytest.mark.parametrize("size", [*ALL_SIZES, *SIDEWAYS_SIZES])
def test_eleven_cards_fit_one_screen_and_nothing_moves(visit, size, stack):
    stack(ELEVEN_CARDS)
    you = deal(visit(size))
    places = [you.box(each) for each in (".seats .card", ".dealer .card", "#hit", "#stand")]
    you.press(*["Hit"] * 9)
    assert len(you.cards()) == 11
    you.page.mouse.move(0, 0)
    you.check_page("classic-eleven")
    you.check_fits_one_screen()
    assert [you.box(each) for each in (".seats .card", ".dealer .card", "#hit", "#stand")] == places


def test_a_reload_returns_to_the_same_cards(visit, stack):
    stack(WIN)
    you = deal(visit())
    you.press("Hit")
    you.page.reload()
    assert you.cards() == ["9 of spades", "8 of diamonds", "3 of clubs"]
    assert Round.objects.count() == 1


@pytest.mark.parametrize("delay", [0, 150])
def test_a_double_click_hits_once(visit, stack, delay):
    stack(ELEVEN_CARDS)
    you = deal(visit())
    you.button("Hit").dblclick(delay=delay)
    you.wait()
    assert len(you.cards()) == 3
    assert Decision.objects.count() == 1


def test_a_second_tab_catches_up_instead_of_playing_again(visit, stack):
    stack(ELEVEN_CARDS)
    you = deal(visit())
    other = you.page.context.new_page()
    other.goto(you.page.url)
    you.press("Hit")
    other.get_by_role("button", name="Hit").click()
    expect(other.locator("#notice")).to_contain_text("already been made")
    expect(other.locator(".seats .card")).to_have_count(3)
    assert Decision.objects.count() == 1


def test_keys_play_a_hand_and_focus_survives(visit, stack):
    stack(WIN, LOSS)
    you = deal(visit())
    you.button("Hit").focus()
    for key, focused in [("h", "#hit"), ("S", "#deal"), ("Enter", "#dock"), ("Enter", "#dock")]:
        you.page.keyboard.press(key)
        you.wait()
        expect(you.page.locator(focused)).to_be_focused()
    assert you.cards() == ["10 of spades", "6 of diamonds"]
    you.sees("You draw the 3 of clubs: 20.", "#narrator")
    you.sees("You: win.", "#narrator")
    you.page.keyboard.press("?")
    you.sees("Hole card", "dialog")
    you.check_page("rules")
    you.page.keyboard.press("Escape")
    you.page.keyboard.press("q")
    you.sees("You have a round open at Classic")


WATCH = """() => {
    window.frames_seen = [];
    const note = () => {
        const seen = [
            document.querySelectorAll(".dealer .card:not(.waiting, .face-down)").length,
            document.querySelector(".dealer .total b").textContent,
            Boolean(document.querySelector(".banner")),
            document.querySelector("[data-score=player]").textContent,
        ].join();
        if (frames_seen.at(-1) !== seen) frames_seen.push(seen);
    };
    new MutationObserver(note).observe(
        document.body, {subtree: true, childList: true, attributes: true});
}"""


def test_totals_banner_and_score_wait_for_the_card_that_decides_them(visit, stack):
    stack("TS 6H 9D 5C 2S 5D")
    you = deal(visit(reduced_motion="no-preference"))
    you.page.evaluate(WATCH)
    you.watch_motion()
    you.press("Stay")
    you.has_score(1, 0, 0)
    frames = [frame.split(",") for frame in you.page.evaluate("frames_seen")]
    totals = ["6", "11", "13", "18"]
    assert list(dict.fromkeys(total for _, total, _, _ in frames)) == totals
    for face_up, total, banner, wins in frames:
        assert totals.index(total) < int(face_up)
        assert total == "18" or (banner, wins) == ("false", "0")
    assert you.moved() == ["5 of clubs", "2 of spades", "5 of diamonds"]


def test_the_instant_pace_is_remembered_and_moves_nothing(visit, stack):
    stack(WIN)
    you = deal(visit(reduced_motion="no-preference"))
    you.follow("Settings")
    you.page.get_by_label("Instant").check()
    you.check_page("settings")
    you.page.reload()
    you.watch_motion()
    you.press("Hit", "Stay")
    assert you.moved() == []


def test_the_scoreboard_loads_from_the_score_api(visit, stack):
    stack(WIN)
    you = deal(visit())
    you.page.route(
        "**/api/score/", lambda route: route.fulfill(json={"player": 7, "dealer": 8, "push": 9})
    )
    you.page.reload()
    you.has_score(7, 8, 9)


def test_a_lost_connection_is_said_and_the_table_catches_up(visit, stack):
    stack(WIN)
    you = deal(visit())

    def lose_the_reply(route):
        route.fetch()
        you.page.context.set_offline(True)
        route.abort()

    you.page.route("**/act/", lose_the_reply)
    you.press("Hit")
    you.sees("Connection lost")
    you.page.context.set_offline(False)
    expect(you.page.locator(".seats .card")).to_have_count(3)
    expect(you.page.locator("#offline")).to_be_hidden()


def test_plain_forms_play_without_javascript(visit, stack):
    stack(WIN, LOSS)
    you = deal(visit(java_script_enabled=False))
    expect(you.page.locator(".seats .card").first).to_be_visible()
    you.press("Hit", "Stay")
    you.sees("Player Wins")
    you.has_score(1, 0, 0)
    you.press("New Hand")
    you.follow("Rules")
    you.sees("Hole card")
