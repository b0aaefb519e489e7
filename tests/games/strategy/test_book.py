import pytest

from games.engine.moves import Action
from games.engine.rules import Rules
from games.selectors.books import book_for
from games.strategy.book import cell_of
from games.strategy.chart import CELLS
from games.strategy.position import parse_ranks
from tests.notation import CLASSIC


def play(hand, up, legal, **rules):
    actions = [Action(word) for word in legal.split()]
    return book_for(Rules(**rules)).play(parse_ranks(hand, "hand"), up, actions)


@pytest.mark.parametrize(
    ("hand", "up", "legal", "expected"),
    [
        ("6 5", 6, "hit stand double", "double"),
        ("2 4 5", 6, "hit stand", "hit"),
        ("A 7", 4, "hit stand double", "double"),
        ("A 3 4", 4, "hit stand", "stand"),
        ("8 8", 6, "hit stand double split", "split"),
        ("8 8", 6, "hit stand", "stand"),
        ("A A", 10, "hit stand", "hit"),
        ("5 5", 6, "hit stand double split", "double"),
        ("A K", 1, "insure decline", "decline"),
    ],
)
def test_the_book_takes_the_best_action_that_is_legal(hand, up, legal, expected):
    assert play(hand, up, legal) == expected


def test_a_pair_that_is_not_split_plays_its_total_and_not_its_own_best():
    own = book_for(Rules(decks=1)).values["pair7-10"]
    assert own[Action.STAND] > own[Action.HIT]
    assert play("7 7", 10, "hit stand double split", decks=1) == "hit"


def test_sixteen_surrenders_to_a_ten_only_while_it_may():
    rules = {"double_after_split": True, "max_hands": 4, "surrender": True}
    assert play("T 6", 10, "hit stand double surrender", **rules) == "surrender"
    assert play("T 6", 10, "hit stand double", **rules) == "hit"


def test_classic_has_no_pairs_and_only_hit_and_stand():
    values = book_for(Rules(**CLASSIC)).values
    assert set(values) == {key for key in CELLS if not key.startswith("pair")}
    assert {action for cell in values.values() for action in cell} == {"hit", "stand"}


def test_cell_keys():
    assert cell_of((10, 2, 4), 10, may_split=False) == "hard16-10"
    assert cell_of((1, 7), 1, may_split=False) == "soft18-1"
    assert cell_of((8, 8), 6, may_split=True) == "pair8-6"
    assert cell_of((8, 8), 6, may_split=False) == "hard16-6"
