"""Short ways to write rounds and amounts, so that a test reads as one rule."""

import csv
import json
from pathlib import Path

from games.engine.cards import parse_cards
from games.engine.moves import parse_move
from games.engine.play import apply, deal
from games.engine.rules import Rules

DATA = Path(__file__).parent / "data"
CLASSIC = {
    "decks": 1,
    "penetration": 0,
    "double_on": "none",
    "max_hands": 1,
    "insurance": False,
    "peek": False,
}


def dollars(amount):
    return round(amount * 100)


def cases(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


def rows_of(name):
    return list(csv.DictReader((DATA / name).read_text().splitlines()))


def play(cards, actions="", bet=100, seats=1, balance=None, **rules):
    """The engine's round after these actions, settled or not."""
    balances = None if balance is None else [dollars(balance)] * seats
    round_ = deal(Rules(**rules), parse_cards(cards), [dollars(bet)] * seats, balances)
    for action in actions.split():
        round_ = apply(round_, round_.waiting_for[0], parse_move(action))
    return round_
