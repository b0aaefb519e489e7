"""A player's past mistakes, for playing them again. Insurance is not among them."""

from dataclasses import dataclass

from django.core.exceptions import ObjectDoesNotExist

from games.engine.cards import Card, Cards
from games.engine.moves import Action
from games.models import Player
from games.strategy.position import Position


@dataclass(frozen=True)
class Mistake:
    id: int
    cards: Cards
    up: Card
    position: Position
    legal: tuple[Action, ...]
    stake: int
    chosen: Action
    cost: int
    """In cents, like the stake."""


def recent_mistakes(player: Player) -> list[Mistake]:
    return []


def find_mistake(player: Player, mistake_id: int) -> Mistake:
    raise ObjectDoesNotExist
