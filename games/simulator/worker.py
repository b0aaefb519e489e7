"""The process that simulates for the site. It reads orders from its input until that closes."""

import os
import pickle
import signal
import sys
from collections.abc import Hashable
from pathlib import Path
from typing import Any

from .packing import pack_game
from .runs import COMPILING, load_kernel, play_block

GAMES_KEPT = 32


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C stops the server, which ends the input.
    load_kernel(Path(sys.argv[1]), on_compile=lambda: _reply(COMPILING))
    games: dict[Hashable, Any] = {}
    while True:
        setup, plan, block = _next_order()
        if len(games) > GAMES_KEPT:
            games.clear()
        if setup.key not in games:
            games[setup.key] = pack_game(*setup)
        _reply(play_block(games[setup.key], plan, block))


def _next_order() -> Any:
    try:
        return pickle.load(sys.stdin.buffer)
    except (EOFError, pickle.UnpicklingError):
        sys.exit()  # The server has gone.


def _reply(message: object) -> None:
    try:
        pickle.dump(message, sys.stdout.buffer)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        os._exit(0)  # The server has gone, so there is nowhere to flush the output to.


if __name__ == "__main__":
    main()
