"""The rows. Only `games.services` writes them."""

from .casino import Casino
from .deck import Deck
from .player import Player, Tally
from .round import Action, Bet, Hand, Round
from .table import Seat, Shoe, Table
from .token import Token
from .wallet import LedgerEntry, Wallet

__all__ = [
    "Action",
    "Bet",
    "Casino",
    "Deck",
    "Hand",
    "LedgerEntry",
    "Player",
    "Round",
    "Seat",
    "Shoe",
    "Table",
    "Tally",
    "Token",
    "Wallet",
]
