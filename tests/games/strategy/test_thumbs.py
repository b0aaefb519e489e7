import pytest

from games.engine.cards import PIPS
from games.engine.rules import Rules
from games.selectors.coach.books import book_for
from games.strategy.chart import cell_of
from games.strategy.position import ACE, ranks_of, unseen_after
from games.strategy.thumbs import THUMBS
from games.strategy.values import insurance_value
from tests.notation import CLASSIC

each_thumb = pytest.mark.parametrize("thumb", THUMBS, ids=lambda thumb: thumb.rule)


@each_thumb
@pytest.mark.parametrize("rules", [Rules(), Rules(**CLASSIC)], ids=["six decks", "classic"])
def test_the_chart_agrees(rules, thumb):
    assert thumb.exceptions(book_for(rules)) == []


def test_a_single_deck_doubles_more():
    book = book_for(Rules(decks=1))
    found = [(cell.key, play) for thumb in THUMBS for cell, play in thumb.exceptions(book)]
    doubles = [key for key, play in found if play == "double"]
    assert set(doubles) == {
        *("hard8-5", "hard8-6", "hard9-2", "hard11-1", "pair4-5", "pair4-6"),
        *("soft13-4", "soft14-4", "soft17-2", "soft19-6"),
    }
    assert ("soft18-1", "stand") in found


@each_thumb
def test_the_hand_pictured_is_one_that_the_rule_covers(thumb):
    pictured = cell_of(ranks_of(thumb.hand), PIPS[thumb.up], may_split=True)
    assert pictured in [cell.key for claim in thumb.claims for cell in claim.cells]


@pytest.mark.parametrize("decks", range(1, 9))
def test_insurance_loses_from_a_fresh_shoe_even_with_no_ten_in_hand(decks):
    assert insurance_value(unseen_after(decks, [ACE, 5, 6])) < 0
