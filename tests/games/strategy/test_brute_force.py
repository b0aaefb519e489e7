"""Against the engine itself, playing out every order of a small shoe."""

from collections import defaultdict
from dataclasses import replace

import pytest

from games.engine.cards import PIPS, total
from games.engine.errors import Incomplete
from games.engine.legality import legal_actions
from games.engine.moves import Action, Move
from games.engine.play import apply, deal
from games.engine.rules import Rules
from games.strategy.position import RANKS, Position, cards_of, parse_ranks, ranks_of, without
from games.strategy.values import (
    action_values,
    best_of,
    dealer_bust_chance,
    insurance_value,
    is_approximate,
)
from tests.notation import CLASSIC

pytestmark = pytest.mark.soak

BET = 100
THIN = (2, 1, 0, 1, 1, 2, 0, 1, 1, 5)
HIGH = (1, 0, 0, 0, 0, 2, 0, 2, 0, 9)
EUROPEAN = {"hole_card": False, "surrender": True}


def ranks(text):
    return parse_ranks(text, "hand")


def worlds(rules, hand, up, unseen, before=(), drawn=""):
    """(chance, round, cards left) for each hole card, or for none, with which play goes on."""
    found = []
    holes = {(rank,): unseen[rank - 1] for rank in RANKS} if rules.hole_card else {(): 1}
    for hole, ways in holes.items():
        shoe = cards_of((ranks(hand)[0], *ranks(up), ranks(hand)[1], *hole, *ranks(drawn)))
        round_ = deal(replace(rules, insurance=False), shoe, [BET])
        if ways and not round_.settled:
            for action in before:
                round_ = apply(round_, 0, Move(action))
            found.append((ways, round_, without(unseen, hole)))
    return [(ways / sum(each[0] for each in found), *rest) for ways, *rest in found]


def after(action, chance, round_, left):
    """Deals every possible next card whenever the engine asks for one."""
    try:
        yield chance, apply(round_, 0, Move(action)), left
    except Incomplete:
        assert sum(left), "The shoe is too small for this test."
        for rank in (rank for rank in RANKS if left[rank - 1]):
            longer = round_._replace(shoe=round_.shoe + cards_of((rank,)))
            share = left[rank - 1] / sum(left)
            yield from after(action, chance * share, longer, without(left, [rank]))


def worth(action, possible, choices=lambda round_: legal_actions(round_, 0), hands=slice(None)):
    """The action's mean net for a player who then chooses best without seeing the hole card."""
    net, alike = 0, defaultdict(list)
    for world in possible:
        for chance, round_, left in after(action, *world):
            if round_.settled:
                net += chance * sum(hand.net for hand in round_.seats[0].hands[hands]) / BET
            else:
                alike[round_.seats].append((chance, round_, left))
    for group in alike.values():
        net += max(worth(then, group, choices, hands) for then in choices(group[0][1]))
    return net


@pytest.mark.parametrize("up", ["A", "4", "T"])
@pytest.mark.parametrize("hand", ["T 3", "A 7", "6 5"])
@pytest.mark.parametrize(
    "rules",
    [CLASSIC, {"surrender": True}, {"hit_soft_17": True}, EUROPEAN],
    ids=["classic", "peek", "h17", "european"],
)
def test_each_action_on_a_thin_shoe(rules, hand, up):
    possible = worlds(Rules(**rules), hand, up, THIN)
    expected = {action: worth(action, possible) for action in legal_actions(possible[0][1], 0)}
    position = Position(Rules(**rules), ranks(hand), *ranks(up), THIN)
    assert action_values(position) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("double_after_split", [False, True])
@pytest.mark.parametrize("up", ["A", "6", "T"])
@pytest.mark.parametrize("second", ["3", "8"])
def test_a_hand_that_came_from_a_split(second, up, double_after_split):
    rules = Rules(double_after_split=double_after_split, surrender=True)
    possible = worlds(rules, "8 8", up, THIN, [Action.SPLIT, Action.STAND], f"T {second}")
    legal = legal_actions(possible[0][1], 0)
    expected = {action: worth(action, possible, hands=slice(1, 2)) for action in legal}
    position = Position(rules, ranks(f"8 {second}"), *ranks(up), THIN, split=True, hands=2)
    assert action_values(position) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("hole_card", [True, False])
@pytest.mark.parametrize("up", ["A", "6", "T"])
@pytest.mark.parametrize("second", ["A", "6"])
def test_a_split_ace_that_may_be_hit(second, up, hole_card):
    rules = Rules(hit_split_aces=True, double_after_split=True, hole_card=hole_card)
    possible = worlds(rules, "A A", up, HIGH, [Action.SPLIT], f"T {second}")
    legal = legal_actions(possible[0][1], 0)
    expected = {action: worth(action, possible, hands=slice(1, 2)) for action in legal}
    position = Position(rules, ranks(f"A {second}"), *ranks(up), HIGH, split=True, hands=2)
    assert action_values(position) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("hole_card", [True, False])
@pytest.mark.parametrize("up", ["A", "6", "T"])
def test_split_aces_that_may_only_stand_or_take_the_last_split(up, hole_card):
    rules = Rules(resplit_aces=True, max_hands=3, hole_card=hole_card)
    possible = worlds(rules, "A A", up, HIGH, [Action.SPLIT], "T A")
    expected = {
        action: worth(action, possible, hands=slice(1, None))
        for action in (Action.STAND, Action.SPLIT)
    }
    position = Position(rules, (1, 1), *ranks(up), HIGH, split=True, hands=2)
    assert not is_approximate(position)
    assert action_values(position) == pytest.approx(expected, abs=1e-12)


def each_hand_on_its_own(position):
    """Always resplits, and otherwise plays a hand as if the others had drawn nothing."""

    def choices(round_):
        if Action.SPLIT in legal_actions(round_, 0):
            return [Action.SPLIT]
        hand = ranks_of(round_.hand_at(round_.turn).cards)
        unseen = without(position.unseen, hand[1:])
        alone = Position(position.rules, hand, position.up, unseen, split=True, hands=4)
        return [best_of(action_values(alone))]

    return choices


@pytest.mark.parametrize("rules", [{}, {"double_after_split": True, "hit_soft_17": True}])
@pytest.mark.parametrize("up", ["A", "6", "T"])
@pytest.mark.parametrize("pair", ["A A", "4 4", "8 8", "T T"])
def test_a_single_split_is_exact(pair, up, rules):
    check_single_split(pair, up, rules)


@pytest.mark.parametrize("up", ["A", "T"])
@pytest.mark.parametrize(
    ("pair", "rules"),
    [
        ("8 8", EUROPEAN | {"double_after_split": True}),
        ("A A", EUROPEAN),
        ("A A", EUROPEAN | {"hit_split_aces": True}),
        ("A A", {"hit_split_aces": True, "double_after_split": True}),
    ],
)
def test_a_single_split_is_exact_under_real_world_rules(pair, rules, up):
    check_single_split(pair, up, rules)


def check_single_split(pair, up, rules):
    position = Position(Rules(**rules), ranks(pair), *ranks(up), HIGH)
    possible = worlds(position.rules, pair, up, HIGH)
    expected = worth(Action.SPLIT, possible, each_hand_on_its_own(position))
    assert not is_approximate(position)
    assert action_values(position)[Action.SPLIT] == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(("max_hands", "up"), [(3, "7"), (4, "7"), (4, "T")])
def test_resplits_are_close(max_hands, up):
    unseen = (6, 0, 0, 0, 0, 0, 0, 0, 10, 30)
    position = Position(Rules(max_hands=max_hands), (9, 9), *ranks(up), unseen)
    possible = worlds(position.rules, "9 9", up, unseen)
    expected = worth(Action.SPLIT, possible, each_hand_on_its_own(position))
    assert is_approximate(position)
    assert action_values(position)[Action.SPLIT] == pytest.approx(expected, abs=0.002)


@pytest.mark.parametrize(
    ("up", "rules"), [("7", {}), ("T", {}), ("T", EUROPEAN), ("9", {"hit_split_aces": True})]
)
def test_resplits_of_aces_are_close(up, rules):
    unseen = (4, 0, 0, 0, 0, 0, 0, 0, 12, 30)
    position = Position(Rules(max_hands=4, resplit_aces=True, **rules), (1, 1), *ranks(up), unseen)
    possible = worlds(position.rules, "A A", up, unseen)
    expected = worth(Action.SPLIT, possible, each_hand_on_its_own(position))
    assert is_approximate(position)
    assert action_values(position)[Action.SPLIT] == pytest.approx(expected, abs=0.002)


def endings(world, choose):
    """(chance, settled round) for every order of the cards, when `choose` plays the hand."""
    chance, round_, _ = world
    if round_.settled:
        yield chance, round_
        return
    for later in after(choose(round_), *world):
        yield from endings(later, choose)


@pytest.mark.parametrize("stands_on", [13, 17, 21])
def test_without_a_hole_card_no_way_to_draw_changes_what_insurance_is_worth(stands_on):
    def choose(round_):
        return Action.HIT if round_.seats[0].hands[0].total < stands_on else Action.STAND

    offered = deal(Rules(hole_card=False), ("TS", "AH", "2D"), [BET])
    insured = apply(offered, 0, Move(Action.INSURE, 1))
    ends = endings((1, insured, THIN), choose)
    expected = sum(chance * end.seats[0].insurance_net for chance, end in ends)
    assert insurance_value(THIN) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("up", ["A", "5", "T"])
@pytest.mark.parametrize(
    "rules", [CLASSIC, {"hit_soft_17": True}, EUROPEAN], ids=["classic", "h17", "european"]
)
def test_the_dealers_chance_to_bust(rules, up):
    possible = worlds(Rules(**rules), "T 6", up, THIN)
    ends = [end for world in possible for end in after(Action.STAND, *world)]
    expected = sum(chance for chance, round_, _ in ends if total(round_.dealer) > 21)
    position = Position(Rules(**rules), (10, 6), PIPS[f"{up}S"], THIN)
    assert dealer_bust_chance(position) == pytest.approx(expected, abs=1e-12)
