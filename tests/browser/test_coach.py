import pytest
from playwright.sync_api import expect

from .pages import ALL_SIZES


def choose(you, *labels):
    you.follow("Settings")
    for label in labels:
        with you.page.expect_response(lambda reply: reply.status == 204):
            you.page.get_by_label(label).check()
    you.check_page("settings")
    you.press("Close")


def test_a_mistake_its_cost_the_review_and_the_drill(visit, size, stack):
    stack("6S 6H 5D TC 2C TS 6D TD TH 9C")
    you = visit(size)
    you.page.goto("/review/")
    you.check_page("review-empty")
    you.sit("Las Vegas")
    you.bet(100)
    you.press("Stay")
    you.sees("Mistake: cost $83.", "#coach")
    you.sees("Double was better.", "#coach")
    you.check_page("coach-mistake")
    you.check_fits_one_screen()
    you.bet(100)
    you.press("Stay")
    you.sees("Stay was the best play.", "#coach")

    you.follow("Review")
    you.sees("In 2 rounds you broke even. The house edge took $1.16, your decisions cost $83.")
    you.check_page("review")
    you.follow("Stay")
    you.sees("Mistake: cost $83.", ".decisions")
    you.check_page("round-graded")
    you.page.go_back()
    you.follow("Try again")
    you.press("Double")
    you.sees("Right. Double is the best play.")


@pytest.mark.parametrize("size", ALL_SIZES)
def test_values_before_the_move_and_the_count(visit, size, stack):
    stack("TS TH 6D 5C KS 8S AH 8D 7C")
    you = visit(size)
    you.sit("Las Vegas")
    choose(you, "Before each move", "Show the count")
    you.bet(100)
    expect(you.page.locator("#dock small")).to_have_text(["★ −$53.47", "−$54.10", "−$106.94"])
    you.sees("Best: Hit. The dealer busts 23% of the time.", "#coach")
    expect(you.page.locator("#count b")).to_have_text(["−1", "−0.2"])
    you.check_page("coach-before")
    you.check_fits_one_screen()
    you.press("Hit", "Deal")
    expect(you.page.locator("#decline small")).to_have_text("★ $0.00")
    you.check_page("coach-insurance")
    you.press("Decline")
    choose(you, "After each move")
    expect(you.page.locator("#dock small")).to_have_count(0)


@pytest.mark.parametrize("size", ALL_SIZES)
def test_classic_counts_in_bets(visit, size, stack):
    stack("TS 9H KD TC", "TS 6H TD TC KS")
    you = visit(size)
    you.sit("Classic")
    choose(you, "Before each move")
    you.sees("Hints begin with the next round", "#coach")
    you.press("Stay", "New Hand")
    you.sees(" bets", "#hit")
    you.press("Hit")
    you.sees("bets. Stay was better.", "#coach")
    you.check_page("coach-classic")
    you.check_fits_one_screen()


def test_the_rules_form_shows_the_edge_as_it_changes(visit):
    you = visit()
    you.page.goto("/")
    you.page.get_by_text("Rules of Single Deck").click()
    you.sees("Player edge 0.0")
    you.check_page("lobby")
    you.page.goto("/host/las-vegas/")
    you.sees("House edge 0.58%")
    you.page.get_by_text("Change the rules").click()
    you.page.get_by_label("Blackjack pays").select_option("6:5")
    you.sees("House edge 1.94%")
