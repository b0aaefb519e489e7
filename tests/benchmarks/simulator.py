"""The kernel's speed against a floor, and its figures against other programs'."""

import statistics
import subprocess
import tempfile
import time
from contextlib import suppress
from functools import cache

import numpy as np
import psutil
from numba import njit

from games.engine.rules import Rules
from games.simulator.packing import pack_game
from games.simulator.plans import Rounds
from games.simulator.ramps import HI_LO_RAMP
from games.simulator.runs import play_blocks
from games.simulator.tallies import Tally
from games.strategy.book import compute_book
from games.strategy.counting import HI_LO
from games.strategy.index_search import compute_indices
from games.strategy.indices import Playbook
from tests import simulator_references as references
from tests.server import Server

from . import Figure

ROUNDS = 50_000_000
CARDS_IN_A_ROUND = 5.4
TURNS = 7
REFERENCE_ROUNDS = 400_000_000
FRESH_SHOE_ROUNDS = 50_000_000

book_for = cache(compute_book)


@njit(error_model="numpy")
def draw_cards(shoes, state):
    """The floor: it only draws three quarters of each six-deck shoe, by SplitMix64."""
    cards = np.arange(312).astype(np.uint8)
    total = np.uint64(0)
    for _ in range(shoes):
        for place in range(234):
            state += np.uint64(0x9E3779B97F4A7C15)
            bits = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
            bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
            offset = (bits >> np.uint64(32)) * np.uint64(312 - place) >> np.uint64(32)
            other = np.uint64(place) + offset
            cards[place], cards[other] = cards[other], cards[place]
            total += np.uint64(cards[place])
    return total


def timed(work, clock):
    start = clock()
    work()
    return clock() - start


def speed():
    rules = references.SHOE_GAME
    book = book_for(rules)
    plays = compute_indices(rules, book, HI_LO)
    game = pack_game(rules, HI_LO, Playbook(book, plays))

    def play(threads, rounds=ROUNDS):
        plan = Rounds(rounds, seed=1)
        blocks = [(plan, block) for block in range(plan.blocks)]
        sum(play_blocks(game, blocks, threads), Tally.empty()).under(HI_LO_RAMP)

    def floor(rounds=ROUNDS):
        draw_cards(round(rounds * CARDS_IN_A_ROUND / 234), np.uint64(1))

    play(1, rounds=1)
    floor(rounds=1)
    ratios, rates, gains = [], [], []
    for _ in range(TURNS):  # The machine's speed drifts, so each is set against its neighbour.
        least = timed(floor, time.process_time)
        alone = timed(lambda: play(1), time.perf_counter)
        ratios.append(alone / least)
        rates.append(ROUNDS / alone / 10**6)
        gains.append(alone / timed(lambda: play(2), time.perf_counter))
    yield Figure("One core, against the floor", statistics.median(ratios), "×", at_most=5)
    yield Figure("One core", statistics.median(rates), "million rounds/s")
    yield Figure("Two threads, against one", statistics.median(gains), "×", at_least=1.7)


def command(site, rounds):
    """The seconds that it takes, and its most memory in MB."""
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    arguments = [site.program, "simulate", "--count", "hi-lo", "--rounds", str(rounds)]
    with subprocess.Popen(arguments, env=site.environment, **quiet) as process:
        most = 0
        while process.poll() is None:
            with suppress(psutil.Error):
                most = max(most, psutil.Process(process.pid).memory_info().rss)
            time.sleep(0.02)
    assert process.returncode == 0
    return time.perf_counter() - start, most / 10**6


def commands():
    with tempfile.TemporaryDirectory() as folder:
        site = Server(folder)
        yield Figure("The first run, which compiles", command(site, 1)[0], "s", at_most=15)
        yield Figure("A later run's start", command(site, 1)[0], "s")
        added = command(site, 10**9)[1] - command(site, 10**7)[1]
        yield Figure("Memory added by 100 times the rounds", added, "MB", at_most=5)


def figures():
    differences = [
        each
        for check in (references.simulations, references.true_counts, references.trips)
        for each in check(book_for, REFERENCE_ROUNDS)
    ]
    for bar, unit in ((4, "standard errors"), (1, "%")):
        alike = [each for each in differences if each.at_most == bar]
        worst = max(alike, key=lambda each: each.size)
        yield Figure(f"The furthest of {len(alike)} figures ({worst.name})", worst.size, unit, bar)
    with tempfile.TemporaryDirectory() as folder, Server(folder) as site:
        games = {Rules(**each["rules"]): each["name"] for each in site.call("/api/casinos/")[1]}
    for rules, name in games.items():
        apart = references.fresh_shoe(book_for, rules, FRESH_SHOE_ROUNDS)
        yield Figure(f"{name} from fresh shoes, against its edge", apart, "standard errors", 4)


def run():
    yield from speed()
    yield from commands()
    yield from figures()
