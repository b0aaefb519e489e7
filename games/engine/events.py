"""What happens in a round, in the order it happens. Seats and hands count from 0."""

from typing import NamedTuple, TypeAlias

from .cards import Card
from .moves import Move


class PlayerDrew(NamedTuple):
    seat: int
    hand: int
    card: Card


class DealerDrew(NamedTuple):
    card: Card


class HoleDealt(NamedTuple):
    """The face-down card is left out, so that a live round's log holds no secret."""


class HoleTurned(NamedTuple):
    card: Card


class Decided(NamedTuple):
    seat: int
    hand: int
    move: Move


Event: TypeAlias = PlayerDrew | DealerDrew | HoleDealt | HoleTurned | Decided
