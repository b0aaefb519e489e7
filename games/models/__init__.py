"""The rows. Only `games.services` writes them."""

from .casino import Casino
from .course import Course, Exam, Mastery
from .deck import Deck
from .departure import Departure
from .drill_run import DrillRun
from .former_name import FormerName
from .game import Game, MyGame
from .ledger import LedgerEntry
from .match import Entrant, Match
from .player import Player
from .practice import Practice, PracticeShoe
from .receipt import Receipt
from .round import Bet, Decision, Hand, Round
from .seat import Seat
from .table import Shoe, Table
from .token import Token
from .totals import Heat, Standing, Totals
from .wallet import Wallet

__all__ = [
    "Bet",
    "Casino",
    "Course",
    "Decision",
    "Deck",
    "Departure",
    "DrillRun",
    "Entrant",
    "Exam",
    "FormerName",
    "Game",
    "Hand",
    "Heat",
    "LedgerEntry",
    "Mastery",
    "Match",
    "MyGame",
    "Player",
    "Practice",
    "PracticeShoe",
    "Receipt",
    "Round",
    "Seat",
    "Shoe",
    "Standing",
    "Table",
    "Token",
    "Totals",
    "Wallet",
]
