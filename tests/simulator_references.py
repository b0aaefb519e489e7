"""The simulator against other programs' figures. Tests run it small, and a benchmark in full.

Each check gives a name, and the difference in combined standard errors or, for `sd`, in percent.
"""

import math
import os
from functools import cache, reduce
from operator import add
from typing import NamedTuple

from games.engine.moves import Action
from games.engine.rules import Rules
from games.simulator.packing import pack_game
from games.simulator.plans import Rounds, Trips
from games.simulator.ramps import FLAT
from games.simulator.runs import play_blocks
from games.strategy.counting import HI_LO
from games.strategy.indices import IndexPlay, Playbook
from tests.notation import cases, rows_of

SHOE_GAME = Rules(double_after_split=True, max_hands=4)
PUBLISHED = [
    IndexPlay(row["cell"], Action(row["action"]), int(row["index"]))
    for row in rows_of("indices-hi-lo.csv")
]
PLAYS = {"book": (), "i18": tuple(PUBLISHED[:18]), "i18+fab4": tuple(PUBLISHED)}
# The trip figures were given to three places, with no error. Half the last place stands for one.
TRIP = {"ruin": 0.323, "ahead": 0.451}
TRIP_ERROR = 0.0005


class Difference(NamedTuple):
    name: str
    size: float
    at_most: float = 4


@cache
def run(book_for, rules, plays, plan):
    game = pack_game(rules, HI_LO, Playbook(book_for(rules), plays))
    blocks = ((plan, block) for block in range(plan.blocks))
    return reduce(add, play_blocks(game, blocks, os.cpu_count()))


def errors_apart(ours, theirs, their_error):
    return abs(ours.value - theirs) / math.hypot(ours.error, their_error)


def simulations(book_for, rounds):
    for case in cases("simulations.jsonl"):
        tally = run(book_for, Rules(**case["rules"]), PLAYS[case["play"]], Rounds(rounds, seed=1))
        ours = tally.under(tuple(case["ramp"]))
        name = f"{case['play']}, 1 to {case['ramp'][-1]}"
        yield Difference(
            f"{name}: mean", errors_apart(ours.mean, case["mean"], case["standard_error"])
        )
        yield Difference(f"{name}: sd", 100 * abs(ours.sd.value / case["sd"] - 1), at_most=1)
        bets_apart = 100 * abs(ours.average_bet.value / case["average_bet"] - 1)
        yield Difference(f"{name}: average bet", bets_apart, at_most=1)


def true_counts(book_for, rounds):
    tally = run(book_for, SHOE_GAME, (), Rounds(rounds, seed=1))
    ours = {each.true_count: each for each in tally.by_count()}
    for row in rows_of("true-counts.csv"):
        count, share, edge = ours[int(row["count"])]
        yield Difference(
            f"{count}: edge", errors_apart(edge, float(row["edge"]), float(row["standard_error"]))
        )
        their_error = share.error * math.sqrt(rounds / 200_000_000)
        yield Difference(f"{count}: share", errors_apart(share, float(row["share"]), their_error))


def trips(book_for, rounds):
    tally = run(book_for, SHOE_GAME, (), Trips(rounds // 280, rounds=280, bankroll=20, seed=1))
    for name, theirs in TRIP.items():
        yield Difference(name, errors_apart(getattr(tally, name), theirs, TRIP_ERROR))


def fresh_shoe(book_for, rules, rounds):
    """Errors between the mean from a shuffle for every round, and the exact edge."""
    rules = Rules(**rules.as_dict() | {"penetration": 0})
    mean = run(book_for, rules, (), Rounds(rounds, seed=1)).under(FLAT).mean
    return errors_apart(mean, book_for(rules).edge, 0)
