"""Plays a plan's blocks on the kernel. Numba is imported only when the kernel is loaded."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from .layout import BET, GAME
from .packing import new_shoe
from .plans import Plan, Result, Rounds, Trips
from .ramps import bets_by_count
from .tallies import Tally
from .trips import TripTally, stops_of

COMPILING = "Compiling the simulator. This takes a few seconds, and is done only once."


def load_kernel(cache_folder: Path, on_compile: Callable[[], None]) -> None:
    """`on_compile` is called first, if the compiled code is not in the folder, or is damaged."""
    os.environ.setdefault("NUMBA_CACHE_DIR", str(cache_folder))  # Numba reads this on import.
    from . import compiling, kernel

    with compiling.announced(on_compile):
        try:
            _call_with_nothing_to_play()
        except Exception:  # Unpickling a damaged file can raise anything.
            for function in (kernel.play_shoe, kernel.tally_rounds, kernel.walk_trips):
                function.recompile()  # This also makes the cache forget it.
            _call_with_nothing_to_play()


def _call_with_nothing_to_play() -> None:
    blank = np.zeros(1, GAME)[0]
    _tally(blank, new_shoe(1, 0), rounds=0)
    _walk(blank, new_shoe(1, 0), Trips(trips=1, rounds=1, bankroll=0, seed=0), trips=1)


def play_block(game: Any, plan: Plan, block: int) -> Result:
    kind = 0 if isinstance(plan, Rounds) else 1
    (random,) = np.random.SeedSequence(plan.seed, spawn_key=(kind, block)).generate_state(1, "u8")
    shoe = new_shoe(decks=game["cards"] // 52, random=random)
    if isinstance(plan, Rounds):
        return _tally(game, shoe, plan.size_of(block))
    return _walk(game, shoe, plan, plan.size_of(block))


def play_blocks(game: Any, blocks: Iterable[tuple[Plan, int]], threads: int) -> Iterator[Result]:
    """In their order. Only a few are under way at once, so memory does not grow with the rounds."""
    under_way: deque[Future[Result]] = deque()
    pool = ThreadPoolExecutor(threads)
    try:
        for plan, block in blocks:
            under_way.append(pool.submit(play_block, game, plan, block))
            if len(under_way) > 3 * threads:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _tally(game: Any, shoe: Any, rounds: int) -> Tally:
    from .kernel import tally_rounds

    tally = Tally.empty()
    tally_rounds(game, shoe, rounds, tally.sums)
    return tally


def _walk(game: Any, shoe: Any, plan: Trips, trips: int) -> TripTally:
    from .kernel import walk_trips

    stops = stops_of(plan.rounds)
    paths = np.full((trips, len(stops)), float(plan.bankroll * BET))
    bets = bets_by_count(plan.ramp)
    rounds, squares = walk_trips(game, shoe, bets, float(plan.mistakes), stops, paths)
    return TripTally.of(paths / BET, rounds, squares / BET**2)
