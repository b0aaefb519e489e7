import pytest

from games.engine.cards import DECK
from games.engine.errors import Invalid
from games.engine.rules import Rules
from games.engine.shoe import check_shoe_fits, needs_shuffle


@pytest.mark.parametrize(
    ("rules", "dealt", "expected"),
    [
        (Rules(), 233, False),
        (Rules(), 234, True),
        (Rules(penetration=0), 0, True),
        (Rules(decks=5, penetration=0.55), 142, False),
        (Rules(decks=5, penetration=0.55), 143, True),
    ],
)
def test_the_shoe_is_replaced_once_the_penetration_is_reached(rules, dealt, expected):
    assert needs_shuffle(rules, (DECK * rules.decks)[dealt:], seats=1) is expected


def test_the_shoe_is_replaced_early_when_too_few_pips_remain():
    rules = Rules(decks=1)
    assert not needs_shuffle(rules, ("5S",) * 17 + ("AS",), seats=1)
    assert needs_shuffle(rules, ("5S",) * 17, seats=1)


def test_a_table_that_its_full_shoe_could_not_serve_is_refused():
    check_shoe_fits(Rules(decks=1), seats=5)
    with pytest.raises(Invalid, match="could run out"):
        check_shoe_fits(Rules(decks=1, max_hands=3), seats=4)
