"""The rows. Only `games.services` writes them."""

from .casino import Casino
from .deck import Deck
from .player import Player
from .round import Action, Bet, Hand, Round
from .table import Seat, Shoe, Table
from .token import Token
from .totals import Heat, Standing, Totals
from .wallet import LedgerEntry, Wallet

__all__ = [
    "Action",
    "Bet",
    "Casino",
    "Deck",
    "Hand",
    "Heat",
    "LedgerEntry",
    "Player",
    "Round",
    "Seat",
    "Shoe",
    "Standing",
    "Table",
    "Token",
    "Totals",
    "Wallet",
]
