"""The chips in a circle, and the shoe and the tray, against the round that they stand for."""

import pytest

from games.display.story import tell
from games.display.table.furniture import Levels, levels_at
from games.display.table.stakes import Amount, stakes_of
from tests.factories import TableFactory, play_round

LOST_INSURANCE = "so insurance is lost"


def after(player, stack, cards, actions, **rules):
    stack(cards)
    table = TableFactory(player=player, rules=rules)
    return play_round(table, player, actions, bet=100)


def test_a_split_and_a_double_each_add_a_stack_and_only_the_lost_one_is_taken(ada, stack):
    cards = "8S 9D 8H TC 3S KD 9H"
    round_ = after(ada, stack, cards, "split double stand", double_after_split=True).round
    stakes = stakes_of(round_, 0)
    result = len(round_.log)
    assert stakes.stacks == [Amount(10000), Amount(10000, 4, result), Amount(10000, 6)]
    assert stakes.labels == [Amount(10000, None, 4), Amount(20000, 4, 6), Amount(30000, 6, result)]
    assert stakes.winnings == Amount(20000, result)


def test_a_surrender_leaves_half_the_stack(ada, stack):
    stakes = stakes_of(after(ada, stack, "TS TD 6H 9C", "surrender", surrender=True).round, 0)
    assert stakes.stacks == [Amount(10000, None, 6), Amount(5000, 6)]
    assert stakes.winnings is None


@pytest.mark.parametrize(
    ("cards", "rules", "result", "is_told"),
    [
        ("TS AD 9H 7C", {}, Amount(-5000, 4), True),
        ("TS AD 9H KC", {}, Amount(10000, 6), False),
        ("TS AD 9H 7C", {"hole_card": False}, None, False),
    ],
)
def test_insurance_is_decided_when_the_dealer_looks(ada, stack, cards, rules, result, is_told):
    round_ = after(ada, stack, cards, "insure:5000", **rules).round
    assert stakes_of(round_, 0).insurance_result == result
    assert (LOST_INSURANCE in " ".join(tell(round_))) == is_told


def test_the_shoe_empties_as_the_tray_fills(ada, stack):
    stack("TS TH 9D 9C " * 8)
    table = TableFactory(player=ada, casino="single-deck")
    levels = [levels_at(play_round(table, ada, "stand")) for _ in range(5)]
    assert levels[0] == Levels(shoe=66, cut_card=48, tray=0)
    assert levels[4] == Levels(shoe=44, cut_card=26, tray=22)
