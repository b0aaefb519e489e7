import pytest
from playwright.sync_api import expect

from .pages import PHONE
from .test_casino import at_las_vegas


def test_without_a_hole_card_the_dealers_second_card_is_dealt_last(visit, stack):
    stack("6S TH 5D KC AH")
    you = at_las_vegas(visit(PHONE, reduced_motion="no-preference"), hole_card=False)
    expect(you.page.locator(".print")).to_contain_text("No hole card")
    you.bet(100)
    assert you.cards(".dealer") == ["10 of hearts"]
    you.check_fits_one_screen()
    you.press("Double")
    you.sees("−$200", ".result")
    assert you.cards(".dealer") == ["10 of hearts", "ace of hearts"]
    expect(you.page.locator(".dealer .total")).to_have_text("Blackjack", use_inner_text=True)
    you.check_page("european-blackjack")
    you.check_fits_one_screen()


@pytest.mark.soak
def test_split_aces_may_be_split_again_but_not_hit(visit, stack):
    stack("AS 9H AD TC AH KS 9D 5C")
    you = at_las_vegas(visit(), max_hands=4, resplit_aces=True)
    you.bet(100)
    you.press("Split")
    you.button("Hit").click(force=True)
    you.sees("Split aces take one card each at this table.", "#notice")
    you.press("Split")
    expect(you.page.locator(".result").last).to_have_text("−$100")
