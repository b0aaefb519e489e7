import re

import pytest
from django.template.loader import render_to_string

from games.engine.rules import RULE_NAMES, Rules
from games.forms.rules import RulesForm
from tests.notation import CLASSIC


def html(form):
    return render_to_string("parts/rules_fields.html", {"form": form})


def as_submitted(page):
    """What a browser sends if nothing is changed."""
    selected = re.findall(r'<select name="(\w+)"(?:(?!</select>).)*?"([^"]*)" selected', page, re.S)
    return dict(selected) | dict.fromkeys(re.findall(r'name="(\w+)"[^>]* checked', page), "on")


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(**CLASSIC),
        Rules(penetration=0.0),
        Rules(8, 0.333, True, "6:5", "9-11", True, 4, True, True, True),
        Rules(penetration=2 / 3),
        Rules(hole_card=False, max_hands=3, resplit_aces=True, hit_split_aces=True),
    ],
)
def test_rules_come_back_as_they_were_shown(rules):
    form = RulesForm(as_submitted(html(RulesForm(initial=rules))))
    assert form.is_valid()
    assert form.rules == rules
    assert as_submitted(html(form)) == as_submitted(html(RulesForm(initial=rules)))


def test_every_rule_has_a_field():
    assert sorted(re.findall(r' name="(\w+)"', html(RulesForm()))) == sorted(RULE_NAMES)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"peek": ""}, "does not check for blackjack allows hit and stay alone"),
        ({"penetration": "0.99"}, "a number from 0 to 0.85"),
        ({"penetration": "nan"}, "Enter a number"),
        ({"decks": "9"}, "9 is not one of the available choices"),
    ],
)
def test_impossible_rules_are_explained(change, said):
    form = RulesForm(as_submitted(html(RulesForm())) | change)
    assert not form.is_valid()
    assert said in html(form)


@pytest.mark.parametrize(
    ("idle", "beside"),
    [
        ({"even_money": True}, {"insurance": False}),
        ({"double_after_split": True}, {"max_hands": 1}),
        ({"double_after_split": True}, {"double_on": "none"}),
        ({"resplit_aces": True}, {"max_hands": 2}),
        ({"resplit_aces": True, "hit_split_aces": True}, {"max_hands": 1}),
        ({"peek": False}, {"hole_card": False}),
    ],
)
def test_a_rule_without_effect_is_dropped(idle, beside):
    form = RulesForm(Rules(**idle, **beside).as_dict())
    assert form.is_valid()
    assert form.rules == Rules(**beside)


@pytest.mark.parametrize(
    ("sent", "has_one"),
    [({}, True), ({"hole_card": ""}, True), ({"hole_card": "false"}, False)],
)
def test_there_is_a_hole_card_unless_the_form_says_otherwise(sent, has_one):
    answers = Rules().as_dict()
    del answers["hole_card"]
    form = RulesForm(answers | sent)
    assert form.is_valid()
    assert form.rules.hole_card is has_one
