"""Seeded one-seat play through the engine, for tests and benchmarks."""

import math
from itertools import pairwise

from games.engine.cards import DECK, PIPS
from games.engine.legality import legal_actions
from games.engine.moves import Action, Move
from games.engine.play import apply, deal
from games.engine.shoe import needs_shuffle, pips_needed
from games.strategy.position import Position, ranks_of, unseen_after

BET = 100


def by_the_book(book):
    def choose(round_):
        hand = ranks_of(round_.seats[0].hands[round_.turn.hand if round_.turn else 0].cards)
        return book.play(hand, PIPS[round_.dealer[0]], legal_actions(round_, 0))

    return choose


def rounds(rules, count, choose, chance):
    """For each round, its states and the actions that led from one to the next."""
    full, shoe = DECK * rules.decks, ()
    for _ in range(count):
        if not rules.penetration:
            shoe = enough_for_a_round(full, pips_needed(rules, 1), chance)
        elif needs_shuffle(rules, shoe, 1):
            shoe = tuple(chance.sample(full, len(full)))
        history = [(None, round_ := deal(rules, shoe, [BET]))]
        while not round_.settled:
            action = choose(round_)
            round_ = apply(round_, 0, Move(action, BET // 2 if action is Action.INSURE else 0))
            history.append((action, round_))
        shoe = shoe[round_.drawn :]
        yield history


def enough_for_a_round(full, pips, chance):
    """The top of a shuffled shoe. Shuffling the rest would take longer than the round."""
    top = {}
    while pips > 0:
        if (index := chance.randrange(len(full))) not in top:
            top[index] = full[index]
            pips -= PIPS[full[index]]
    return tuple(top.values())


def decisions(history, whole_shoe=False):
    """Each position and the action taken. With `whole_shoe`, earlier rounds' cards are seen too."""
    for (_, round_), (action, _) in pairwise(history):
        hands, up = round_.seats[0].hands, round_.dealer[0]
        if whole_shoe:
            hidden = ranks_of([*round_.dealer[1:], *round_.shoe[round_.drawn :]])
            unseen = tuple(hidden.count(rank) for rank in range(1, 11))
        else:
            seen = [up, *(card for hand in hands for card in hand.cards)]
            unseen = unseen_after(round_.rules.decks, ranks_of(seen))
        hand = hands[round_.turn.hand if round_.turn else 0]
        held = ranks_of(hand.cards)
        yield Position(round_.rules, held, PIPS[up], unseen, hand.split, len(hands)), action


def result(history):
    return history[-1][1].seats[0].net / BET


def mean_and_error(samples):
    """The mean and its standard error, without keeping the samples."""
    count = total = squares = 0
    for sample in samples:
        count, total, squares = count + 1, total + sample, squares + sample * sample
    mean = total / count
    return mean, math.sqrt((squares / count - mean * mean) / (count - 1))
