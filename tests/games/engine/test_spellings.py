"""Records and rules as other programs write them and as people type them."""

import json

import pytest

from games.engine.errors import Invalid
from games.engine.records import replay, to_record, to_result

RULES = {"decks": 6, "max_hands": 2, "double_on": "any"}
CLEAN = {
    "rules": RULES,
    "bets": [10000],
    "balances": [50000],
    "cards": "6S AH 5D 7C TS",
    "actions": ["insure:5000", "double"],
}


@pytest.mark.parametrize(
    "change",
    [
        {"rules": RULES | {"decks": 6.0}},
        {"rules": RULES | {"max_hands": 2.0}},
        {"rules": RULES | {"double_on": "ANY"}},
        {"rules": RULES | {"double_on": " Any ", "blackjack_pays": "3:2 "}},
        {"bets": [10000.0]},
        {"balances": [5e4]},
        {"actions": ["INSURE:5000", "Double"]},
        {"actions": ["insure: 5000.0", " double "]},
    ],
    ids=str,
)
def test_another_spelling_plays_the_same_round(change):
    round_ = replay(CLEAN | change)
    # As text, because to Python 6.0 equals 6.
    assert json.dumps(to_result(round_)) == json.dumps(to_result(replay(CLEAN)))
    assert json.dumps(to_record(round_)) == json.dumps(to_record(replay(CLEAN)))
    assert round_.seats[0].net == 15000


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rules": {"decks": 6.5}}, "1 to 8, not 6.5"),
        ({"rules": {"decks": float("inf")}}, "1 to 8, not inf"),
        ({"rules": {"decks": "6"}}, "1 to 8, not '6'"),
        ({"rules": {"surrender": 1.0}}, "true or false"),
        ({"rules": {"double_on": "ALL"}}, '"any", "9-11"'),
        ({"bets": [1e18]}, r"1e\+18 .* not a whole number of cents"),
        ({"bets": [float("nan")]}, "not a whole number of cents"),
        ({"actions": ["insure:50.00"]}, "insure:CENTS"),
        ({"actions": ["insure:50.5"]}, "insure:CENTS"),
    ],
    ids=str,
)
def test_what_could_mean_something_else_is_still_invalid(change, cause):
    with pytest.raises(Invalid, match=cause):
        replay(CLEAN | change)
