import pytest

from games.engine.errors import Refusal
from games.engine.records import replay, to_result
from tests.notation import cases

RECORD = {"rules": {}, "bets": [10000], "cards": "TS 9H 9D 8C", "actions": ["stand"]}


def result_of(record):
    try:
        return to_result(replay(record))
    except Refusal as refusal:
        return {"error": refusal.code}


@pytest.mark.parametrize(
    "case", cases("rounds.jsonl") + cases("real-rules-rounds.jsonl"), ids=lambda case: case["name"]
)
def test_reference_round(case):
    assert result_of(case) == case["expect"]


@pytest.mark.parametrize(
    ("change", "code", "cause"),
    [
        ({"bets": []}, "invalid", "1 to 5 bets"),
        ({"bets": [0] * 6}, "invalid", "1 to 5 bets"),
        ({"bets": [True]}, "invalid", "True"),
        ({"bets": [100.5]}, "invalid", "100.5"),
        ({"bets": ["100"]}, "invalid", "'100'"),
        ({"bets": 100}, "invalid", "list"),
        ({"balances": [1, 2]}, "invalid", "one balance"),
        ({"balances": [-1]}, "invalid", "0 or more"),
        ({"balances": [9999]}, "insufficient_funds", "$99.99"),
        ({"cards": "TS 9H 9D 1C"}, "invalid", "'1C'"),
        ({"cards": ["TS"]}, "invalid", "text"),
        ({"cards": "TS 9H 9D"}, "incomplete", "cards run out"),
        ({"actions": []}, "incomplete", "actions run out"),
        ({"actions": ["fold"]}, "invalid", "'fold'"),
        ({"actions": [["hit"]]}, "invalid", "not an action"),
        ({"actions": ["insure"]}, "invalid", "insure:CENTS"),
        ({"actions": ["insure:-1"]}, "invalid", "insure:CENTS"),
        ({"actions": ["decline"]}, "illegal_action", "Action 1 (decline)"),
        ({"actions": ["stand", "hit"]}, "illegal_action", "after the round has ended"),
        ({"rules": []}, "invalid", "object"),
        ({"rules": {"deks": 1}}, "invalid", "'deks'"),
        ({"rules": {"decks": 9}}, "invalid", "1 to 8"),
        ({"rules": {"decks": True}}, "invalid", "1 to 8"),
        ({"rules": {"max_hands": 5}}, "invalid", "1 to 4"),
        ({"rules": {"penetration": float("nan")}}, "invalid", "0 to 0.85"),
        ({"rules": {"blackjack_pays": ["3:2"]}}, "invalid", "6:5"),
        ({"rules": {"double_on": "8-11"}}, "invalid", "9-11"),
        ({"rules": {"surrender": 1}}, "invalid", "true or false"),
        ({"rules": {"peek": False}}, "invalid", "hit and stand alone"),
        ({"rules": {"hole_card": "no"}}, "invalid", "hole_card must be true or false"),
        ({"rules": {"resplit_aces": 1}}, "invalid", "resplit_aces must be true or false"),
        ({"rules": {"hit_split_aces": None}}, "invalid", "hit_split_aces must be true or false"),
        ({"rules": {"hole_card": False}, "cards": "TS 9H"}, "incomplete", "cards run out"),
        ({"rules": {"hole_card": False}, "cards": "TS 9H 9D"}, "incomplete", "cards run out"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(change, code, cause):
    with pytest.raises(Refusal) as caught:
        replay(RECORD | change)
    assert caught.value.code == code
    assert cause in str(caught.value)


def test_spare_cards_and_unknown_keys_are_ignored():
    spare = RECORD | {"cards": "TS 9H 9D 8C 2S 2S", "note": "mine"}
    assert result_of(spare)["seats"][0]["net"] == 10000


def test_insuring_nothing_declines():
    record = RECORD | {"cards": "TS AH 9D KC", "actions": ["insure:0"]}
    assert result_of(record)["seats"][0]["net"] == -10000
