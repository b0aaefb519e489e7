"""`blackjack replay` on a file of one-seat rounds with random legal moves, start-up included."""

import json
import random
import subprocess
import tempfile
import time
from pathlib import Path

from games.engine.legality import legal_actions
from games.engine.moves import Move
from games.engine.play import apply, deal
from games.engine.records import to_record
from games.engine.rules import Rules
from games.engine.shuffle import shuffled
from tests.server import BLACKJACK

from . import Figure

ROUNDS = 50_000


def records():
    chance, shoe = random.Random(1), ()
    for _ in range(ROUNDS):
        if len(shoe) < 78:
            shoe = shuffled(chance.randbytes(32), 6, "")
        round_ = deal(Rules(), shoe, [5000])
        while not round_.settled:
            round_ = apply(round_, 0, Move(chance.choice(legal_actions(round_, 0))))
        shoe = shoe[round_.drawn :]
        yield json.dumps(to_record(round_))


def run():
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "rounds.jsonl"
        file.write_text("\n".join(records()))
        start = time.perf_counter()
        results = subprocess.check_output([BLACKJACK, "replay", file])
        seconds = time.perf_counter() - start
    assert results.count(b'"dealer"') == ROUNDS
    yield Figure("Replay", ROUNDS / seconds, "rounds/s", at_least=5000)
