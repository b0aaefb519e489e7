from functools import cache

import pytest

from games.engine.errors import Invalid
from games.engine.moves import Action
from games.engine.rules import Rules
from games.selectors.coach.books import book_for
from games.strategy.counting import HI_LO, SYSTEMS, parse_system, running_count
from games.strategy.frequencies import meetings
from games.strategy.index_search import compute_indices
from games.strategy.indices import IndexPlay, Playbook
from games.strategy.position import Position, allowed_actions, unseen_after
from games.strategy.values import action_values
from tests.notation import rows_of

SHOE_GAME = Rules(double_after_split=True, max_hands=4, surrender=True)


@cache
def plays_for(system):
    return compute_indices(SHOE_GAME, book_for(SHOE_GAME), system)


def test_the_systems_have_their_published_tags():
    published = {row.pop("system"): row.values() for row in rows_of("count-systems.csv")}
    assert {key: system.tags for key, system in SYSTEMS.items()} == {
        key: tuple(map(float, tags)) for key, tags in published.items()
    }


def test_a_system_is_found_as_typed_or_refused_by_name():
    assert parse_system(" Zen ").name == "Zen"
    for typed in ("ko", 3, ["zen"]):
        with pytest.raises(Invalid, match=r"not a counting system\. They are hi-lo, "):
            parse_system(typed)


def test_halves_counts_halves():
    assert running_count(1, unseen_after(1, [2, 5, 9]), SYSTEMS["halves"]) == 1.5


def test_hi_los_indices_are_within_one_of_the_published():
    computed = {(play.cell, play.action): play.true_count for play in plays_for(HI_LO)}
    for row in rows_of("indices-hi-lo.csv"):
        assert computed[row["cell"], row["action"]] == pytest.approx(int(row["index"]), abs=1), row
    assert computed["hard16-10", "stand"] == 0
    assert set(computed.values()) <= set(range(-10, 11))


def test_they_are_ranked_much_as_the_published_ones_are():
    plays = plays_for(HI_LO)
    assert [play.cell for play in plays[:2]] == ["insurance", "hard16-10"]
    assert [play.worth for play in plays] == sorted((play.worth for play in plays), reverse=True)
    published = {(row["cell"], row["action"]) for row in rows_of("indices-hi-lo.csv")}
    theirs = sum(play.worth for play in plays if (play.cell, play.action) in published)
    assert 0.7 < theirs / sum(play.worth for play in plays) < 0.9


def test_a_system_whose_count_moves_further_has_larger_indices():
    zen = {(play.cell, play.action): play.true_count for play in plays_for(SYSTEMS["zen"])}
    assert zen["insurance", "insure"] == 5
    assert zen["pair10-5", "split"] in (8, 9)


@pytest.mark.parametrize("hand", [(10, 6), (2, 3), (8, 8), (1, 7)])
def test_a_shoe_with_parts_of_cards_is_worth_what_its_whole_neighbours_are(hand):
    """Against a 7 no later decision is close, so the values lie on a smooth curve."""

    def values(more_fives):
        unseen = list(unseen_after(2, [*hand, 7]))
        unseen[4] += more_fives
        unseen[9] -= more_fives
        return action_values(Position(Rules(decks=2), hand, 7, tuple(unseen)))

    assert values(0.0) == pytest.approx(values(0), abs=1e-12)
    on_the_parabola = {
        action: (3 * values(-1)[action] + 6 * value - values(1)[action]) / 8
        for action, value in values(0).items()
    }
    assert values(-0.5) == pytest.approx(on_the_parabola, abs=2e-5)


def test_without_indices_a_playbook_is_the_book():
    book = book_for(SHOE_GAME)
    met = list(meetings(SHOE_GAME, book))
    playbook = Playbook(book, [])
    assert all(playbook.play(each.hand, each.up, each.legal, 5) is each.play for each in met)
    assert playbook.play((10, 6), 1, (Action.INSURE, Action.DECLINE), 9) is Action.DECLINE


@pytest.mark.parametrize(
    ("hand", "count", "play"),
    [
        ((10, 5), -1, "hit"),
        ((10, 5), 0, "surrender"),
        ((10, 5), 4, "surrender"),
        ((5, 5, 5), 3, "hit"),
        ((5, 5, 5), 4, "stand"),
        ((5, 5), 3, "hit"),
        ((5, 5), 4, "double"),
    ],
)
def test_an_index_holds_from_its_count_up_and_surrender_comes_first(hand, count, play):
    plays = [
        IndexPlay("hard15-10", Action.SURRENDER, 0),
        IndexPlay("hard15-10", Action.STAND, 4),
        IndexPlay("hard10-10", Action.DOUBLE, 4),
    ]
    legal = allowed_actions(SHOE_GAME, hand, 10)
    assert Playbook(book_for(SHOE_GAME), plays).play(hand, 10, legal, count) == play
