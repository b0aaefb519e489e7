from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.display.learn.rule_address import WORDS, read_rules, spell_rules
from games.display.learn.rule_sets import chart_url
from games.engine.bet_limits import BetLimits
from games.engine.errors import Invalid
from games.engine.rules import MAX_PENETRATION, RULE_NAMES, Rules
from games.models import Casino, Game

# People have shared these, so none may change.
RELEASED = {
    "6-decks,s17": {},
    "1-deck,s17,no-double,no-split,no-insurance,no-peek,cut-0": {
        "decks": 1,
        "double_on": "none",
        "max_hands": 1,
        "insurance": False,
        "peek": False,
        "penetration": 0,
    },
    "8-decks,h17,6to5,double-9-11,das,4-hands,resplit-aces,surrender": {
        "decks": 8,
        "hit_soft_17": True,
        "blackjack_pays": "6:5",
        "double_on": "9-11",
        "double_after_split": True,
        "max_hands": 4,
        "resplit_aces": True,
        "surrender": True,
    },
    "2-decks,s17,double-10-11,3-hands,hit-split-aces,even-money,no-hole-card,cut-57": {
        "decks": 2,
        "double_on": "10-11",
        "max_hands": 3,
        "hit_split_aces": True,
        "even_money": True,
        "hole_card": False,
        "penetration": 0.57,
    },
}


@pytest.mark.parametrize(("words", "changes"), RELEASED.items())
def test_released_words_keep_their_meaning(words, changes):
    assert spell_rules(Rules(**changes)) == words
    assert read_rules(words) == Rules(**changes)


def test_every_rule_has_a_word():
    assert {name for name, _ in WORDS.values()} | {"penetration"} == set(RULE_NAMES)


@settings(max_examples=50)
@given(st.floats(0, MAX_PENETRATION))
def test_any_penetration_comes_back_exactly(share):
    rules = Rules(penetration=share)
    assert read_rules(spell_rules(rules)) == rules


def test_order_case_and_repeats_do_not_matter():
    assert read_rules("DAS, h17,,das,") == Rules(hit_soft_17=True, double_after_split=True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("9-decks,s17", "'9-decks', which is not a rule"),
        ("6-decks,h17,surren", "'surren', which is not a rule"),
        ("h17,s17", "both 'h17' and 's17'"),
        ("6-decks,cut-86", "the deepest is cut-85"),
        ("6-decks,cut-nan", "not a rule"),
        ("6-decks,no-peek", "does not check for blackjack"),
        (",", "names no rules"),
    ],
)
def test_bad_words_are_refused_with_the_cause(words, cause):
    with pytest.raises(Invalid, match=cause):
        read_rules(words)


def test_a_game_links_to_its_casinos_chart_unless_it_has_rules_of_its_own():
    casino = Casino(slug="home", min_bet=500, rules={"decks": 2})
    assert chart_url(Game.at(casino)) == "/learn/charts/home/"
    assert chart_url(Game.at(casino, limits=BetLimits(100, None))) == "/learn/charts/home/"
    custom = Game.at(casino, replace(casino.house_rules, surrender=True))
    assert chart_url(custom) == "/learn/charts/2-decks,s17,surrender/"
