import re

import pytest
from django.template.loader import render_to_string

from games.engine.rules import RULE_NAMES, Rules
from games.views.rules_form import RulesForm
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
        Rules(8, 0.333, True, "6:5", "9-11", True, 4, True, False, True),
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
