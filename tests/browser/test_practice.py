"""The practice table, as a counter uses it."""

import pytest
from playwright.sync_api import expect

from games.selectors.coach.indices import indices_for
from tests.practice import Counter, choose_game, game_with

from .pages import ALL_SIZES, SIDEWAYS_SIZES, SMALL_PHONE

HI_LO = dict.fromkeys("23456", 1)
HI_LO |= dict.fromkeys(("10", "jack", "queen", "king", "ace"), -1)


def tags_on_the_felt(visitor):
    return [HI_LO.get(name.split()[0].lower(), 0) for name in visitor.cards("#felt")]


def give_the_count(visitor, count):
    visitor.fill(count=f"{count:+}")
    visitor.press("Check")


@pytest.mark.parametrize("size", [*ALL_SIZES, *SIDEWAYS_SIZES])
def test_a_counter_who_misses_one_card_is_shown_that_card(visit, ada, as_ada, stack, size):
    """Each round deals the player, the computer and the dealer, twice over."""
    game = game_with(decks=1, penetration=0.35)
    choose_game(ada, game)
    indices_for(game.rules, ada.system)  # Or the table and the grading would both work them out.
    stack("5S TC 2H 4S TD 3H 6C 6D  9S 8C 9H 8S 9D 4H 7C  KS QC 7H JS KD TH")
    visitor = visit(size)
    visitor.share_session(as_ada)
    page = visitor.page
    page.goto("/learn/practice/")
    visitor.check_page("practice")
    page.get_by_label("Computers").select_option("1")
    page.get_by_label("Ask the count").select_option("Every round")
    page.get_by_label("Hide the hands’ totals").check()
    page.get_by_label("Hide the number of cards left").check()
    visitor.press("Sit down")

    count = 0
    for bet in (50, 600, 600):
        visitor.fill(amount=str(bet))
        visitor.press("Bet", "Stay")
        expect(page.locator(".total, [data-left]")).to_have_count(0)
        count += sum(tags_on_the_felt(visitor))
        misses_the_four = "4 of hearts" in visitor.cards("#felt")
        visitor.check_fits_one_screen()
        if misses_the_four:
            visitor.check_page("practice-question")
        give_the_count(visitor, count - misses_the_four)
        visitor.sees("You said +4, but the count is +5" if misses_the_four else "Right", "#coach")
        visitor.check_fits_one_screen()
    visitor.press("Grade it")

    visitor.sees("Round 2: you said +4, and it was +5")
    visitor.sees("Most likely the 4 of hearts in round 2 was missed.")
    expect(page.locator(".suspect .card")).to_have_accessible_name("4 of hearts")
    expect(page.locator(".grades dd")).to_contain_text(["2 of 3", "3 of 3"])
    visitor.check_page("practice-report")
    visitor.follow("Play on")
    visitor.sees("A new shoe", "#coach")


def test_the_count_is_given_by_its_buttons_or_by_keys_alone(visit, ada, as_ada, stack):
    stack("TS KH QD JC  TD 9H 9D 8C")
    counter = Counter(ada, count="halves", asks_every=1)
    counter.play()
    visitor = visit(SMALL_PHONE)
    visitor.share_session(as_ada)
    page = visitor.page
    page.goto(f"/tables/{counter.id}/")
    visitor.check_fits_one_screen()
    visitor.press("Check")
    visitor.sees("Type the running count first", "#notice")
    visitor.fill(count="3")
    visitor.press("+½", "+/−, change the sign", "−½")
    expect(page.locator("#said")).to_have_value("−4")
    visitor.press("Check")
    visitor.sees("Right: the count is −4.", "#coach")

    visitor.press("Deal", "Stay")
    page.keyboard.type("-6")
    page.keyboard.press("Enter")
    visitor.sees("Right: the count is −6.", "#coach")
    expect(visitor.button("Deal")).to_be_focused()
