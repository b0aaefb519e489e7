"""The options of `blackjack simulate`, and what each accepts."""

import json
import math
import os
import re
import secrets
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from functools import partial
from typing import Any

from games.engine.errors import Invalid, quoted
from games.engine.nesting import is_deeper_than
from games.engine.rules import NOT_AN_OBJECT, Rules
from games.simulator.ramps import parse_ramp
from games.strategy.counting import SYSTEMS, parse_system

MOST_THREADS = 256
# Each option on the left means nothing without the one on the right.
NEEDS = {"ramp": "count", "indices": "count", "bankroll": "session", "session": "bankroll"}
_THOUSANDS = re.compile(r"[0-9]{1,3}(,[0-9]{3})+")


def add_options(parser: ArgumentParser) -> None:
    game = parser.add_mutually_exclusive_group()
    game.add_argument("--casino", metavar="SLUG", help="one of the site's casinos")
    game.add_argument(
        "--rules",
        metavar="JSON",
        type=_explained(_rules),
        help="the rules that differ from the defaults, such as '{\"decks\": 2}'",
    )
    parser.add_argument(
        "--rounds",
        metavar="N",
        type=partial(_whole_number, 1, 10**12),
        default=100_000_000,
        help="100,000,000 unless given",
    )
    parser.add_argument(
        "--seed",
        metavar="S",
        type=partial(_whole_number, 0, 2**64),
        default=secrets.randbits(32),
        help="the same seed and options give the same result",
    )
    parser.add_argument(
        "--threads",
        metavar="T",
        type=partial(_whole_number, 1, MOST_THREADS),
        default=min(os.cpu_count() or 1, MOST_THREADS),
        help="one for each core unless given",
    )
    parser.add_argument(
        "--count", metavar="SYSTEM", type=_explained(parse_system), help=", ".join(SYSTEMS)
    )
    parser.add_argument(
        "--ramp",
        metavar="1,2,4,8,12",
        type=_explained(parse_ramp),
        help="the bet in units at true counts of 0 or less, 1, 2 and so on; 0 watches the round",
    )
    parser.add_argument("--indices", action="store_true", help="play by the computed indices")
    parser.add_argument("--bankroll", metavar="UNITS", type=_bankroll, help="a session's money")
    parser.add_argument(
        "--session",
        metavar="ROUNDS",
        type=partial(_whole_number, 1, 10**7),
        help="a session's length, for the chances of ruin and of ending ahead",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def _explained(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    def parse_or_explain(typed: str) -> Any:
        try:
            return parse(typed)
        except Invalid as error:
            raise ArgumentTypeError(str(error)) from None

    return parse_or_explain


def _rules(typed: str) -> Rules:
    if is_deeper_than(2, typed):
        raise Invalid(NOT_AN_OBJECT)
    try:
        changes = json.loads(typed)
    except ValueError:
        raise Invalid(f"{quoted(typed)} is not JSON. {NOT_AN_OBJECT}") from None
    return Rules.parse(changes)


def _number(typed: str) -> float:
    """`1000000`, `1,000,000` or `1e6`. Anything else is not a number, and so is in no range."""
    if _THOUSANDS.fullmatch(typed):
        typed = typed.replace(",", "")
    try:
        return int(typed) if typed.isdecimal() else float(typed)
    except ValueError:
        return math.nan


def _whole_number(least: int, most: int, typed: str) -> int:
    number = _number(typed)
    if not least <= number <= most or number % 1:
        raise ArgumentTypeError(f"{quoted(typed)} is not a whole number from {least} to {most:,}.")
    return int(number)


def _bankroll(typed: str) -> float:
    units = _number(typed)
    if not 1 <= units <= 10**9:
        raise ArgumentTypeError(f"{quoted(typed)} is not a number of units from 1 to {10**9:,}.")
    return units
