import pytest

from games.engine.moves import Action
from games.engine.rules import Rules
from games.selectors.coach.books import book_for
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


def test_without_a_hole_card_the_book_risks_no_more_against_a_possible_blackjack():
    book = book_for(Rules(hole_card=False))
    plays = {"hard11-10": "hit", "hard11-9": "double", "pair8-10": "hit", "pair1-1": "hit"}
    assert {key: book.play_in(CELLS[key]) for key in plays} == plays


def test_without_a_hole_card_the_chart_has_no_surrender_against_an_ace():
    values = book_for(Rules(hole_card=False, double_after_split=True, surrender=True)).values
    offered = {CELLS[key].up for key, cell in values.items() if Action.SURRENDER in cell}
    assert offered == set(range(2, 11))


@pytest.mark.parametrize(
    ("hand", "legal", "expected"),
    [
        ("A A", "stand split", "split"),
        ("A A", "stand", "stand"),
        ("A A", "hit stand", "hit"),
        ("A 6", "hit stand double", "double"),
    ],
)
def test_the_book_plays_a_split_ace_with_what_is_left_to_it(hand, legal, expected):
    rules = {"double_after_split": True, "max_hands": 4}
    assert play(hand, 5, legal, resplit_aces=True, hit_split_aces=True, **rules) == expected
