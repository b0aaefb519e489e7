"""The kernel and the engine get the same shoes, and must agree on every round."""

import math
import random

import numpy as np
import pytest

from games.engine.cards import PIPS
from games.engine.legality import legal_actions
from games.engine.moves import Action, Move
from games.engine.play import apply, deal
from games.engine.rules import BLACKJACK_PAYS, DOUBLE_ON, SWITCHES, Rules
from games.engine.shoe import needs_shuffle
from games.selectors.coach.books import book_for
from games.simulator import kernel
from games.simulator.layout import FURTHEST_COUNT
from games.simulator.packing import new_shoe, pack_game
from games.strategy.chart import CELLS
from games.strategy.counting import HI_LO, SYSTEMS, true_count
from games.strategy.index_search import compute_indices
from games.strategy.indices import INSURANCE, QUESTIONS, IndexPlay, Playbook
from games.strategy.position import cards_of, ranks_of, unseen_after
from tests.notation import CLASSIC

BET = 1000


def random_rules(chance):
    switches = {name: chance.random() < 0.5 for name in SWITCHES}
    return Rules(
        decks=chance.choice([1, 1, 2, 2, 3, 6, 8]),
        penetration=chance.choice([0, 0.85, 0.85, chance.uniform(0, 0.85)]),
        blackjack_pays=chance.choice(BLACKJACK_PAYS),
        double_on=chance.choice(DOUBLE_ON),
        max_hands=chance.choice([1, 2, 3, 4, 4]),
        **switches | {"peek": switches["peek"] or switches["hole_card"]},
    )


def random_indices(chance):
    """Most are bad plays. They reach what good play seldom does, such as four hands of tens."""
    plays = [
        IndexPlay(cell, action, chance.randint(-6, 10))
        for cell in CELLS
        for action in QUESTIONS
        if chance.random() < (0.8 if action is Action.SPLIT else 0.2)
    ]
    return [*plays, IndexPlay(INSURANCE, Action.INSURE, chance.randint(-3, 3))]


def by_the_engine(rules, system, playbook, ranks):
    """The true count before each round of the shoe, and the round's net in tenths of the bet."""

    def count_after(seen):
        count = math.floor(true_count(rules.decks, unseen_after(rules.decks, seen), system))
        return max(-FURTHEST_COUNT, min(count, FURTHEST_COUNT))

    cards = cards_of(ranks)
    start = 0
    while start == 0 or not needs_shuffle(rules, cards[start:], seats=1):
        round_ = deal(rules, cards[start:], [BET])
        while not round_.settled:
            hands = round_.seats[0].hands
            up = PIPS[round_.dealer[0]]
            showing = ranks_of(card for hand in hands for card in hand.cards)
            count = count_after([*ranks[:start], up, *showing])
            hand = ranks_of(hands[round_.turn.hand if round_.turn else 0].cards)
            action = playbook.play(hand, up, legal_actions(round_, 0), count)
            round_ = apply(round_, 0, Move(action, BET // 2 if action is Action.INSURE else 0))
        yield count_after(ranks[:start]), round_.seats[0].net * 10 / BET
        start += round_.drawn


def check_agreement(rules, system, playbook, seed, rounds):
    game = pack_game(rules, system, playbook)
    shoe = new_shoe(rules.decks, seed)
    while rounds > 0:
        played = kernel.play_shoe(game, shoe, 1000)
        ranks = tuple(shoe["cards"][: 52 * rules.decks].tolist())
        assert unseen_after(rules.decks, ranks) == (0,) * 10
        counts = shoe["counts"][:played].astype(int) - FURTHEST_COUNT
        by_the_kernel = list(zip(counts.tolist(), shoe["nets"][:played].tolist(), strict=True))
        assert by_the_kernel == list(by_the_engine(rules, system, playbook, ranks)), rules
        rounds -= played


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(4, 20))]
)
def test_random_rules_and_indices_give_the_engines_net_in_every_round(seed):
    chance = random.Random(seed)
    # Whose book it is does not matter here, so one serves for all rules.
    book = book_for(Rules(max_hands=4, double_after_split=True, surrender=True))
    for _ in range(2):
        playbook = Playbook(book, random_indices(chance))
        system = chance.choice(list(SYSTEMS.values()))
        check_agreement(random_rules(chance), system, playbook, seed, rounds=1500)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(**CLASSIC),
        Rules(decks=1, penetration=0.85, max_hands=4, surrender=True, resplit_aces=True),
    ],
    ids=["no peek", "pips run short before the cut card"],
)
def test_computed_indices_give_the_engines_net_in_every_round(rules):
    book = book_for(rules)
    playbook = Playbook(book, compute_indices(rules, book, HI_LO))
    check_agreement(rules, HI_LO, playbook, seed=1, rounds=3000)


def test_every_rank_is_as_likely_in_every_place_that_is_dealt():
    """Each shoe starts in order, so a place that missed its shuffle would show."""
    rules = Rules(decks=1, penetration=0.5)
    game = pack_game(rules, HI_LO, Playbook(book_for(rules), []))
    shoes = 20_000
    seen = np.zeros((30, 11))
    for seed in np.random.SeedSequence(1).generate_state(shoes, np.uint64):
        shoe = new_shoe(1, seed)
        kernel.play_shoe(game, shoe, 1000)
        seen[np.arange(30), shoe["cards"][:30]] += 1
    expected = shoes * np.array([1] * 9 + [4]) / 13
    assert (abs(seen[:, 1:] - expected) < 4.5 * np.sqrt(expected)).all()
