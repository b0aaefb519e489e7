import pytest

from games.models import Casino
from games.selectors.coach.books import book_for
from tests import simulator_references as references


@pytest.mark.soak
@pytest.mark.parametrize(
    "check", [references.simulations, references.true_counts, references.trips]
)
def test_other_programs_figures_hold(check):
    differences = list(check(book_for, rounds=20_000_000))
    assert differences
    assert [each for each in differences if each.size > each.at_most] == []


@pytest.mark.soak
@pytest.mark.once
def test_from_fresh_shoes_every_casino_has_its_exact_edge(db):
    games = {casino.house_rules for casino in Casino.objects.all()}
    assert len(games) == 8
    for rules in games:
        assert references.fresh_shoe(book_for, rules, rounds=5_000_000) < 4, rules
