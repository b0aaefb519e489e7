"""Everything the coach has to say about one position."""

from dataclasses import dataclass

from games.engine.moves import Action
from games.strategy.position import Position
from games.strategy.values import (
    Values,
    action_values,
    best_of,
    dealer_bust_chance,
    is_approximate,
)

from .books import book_for


@dataclass(frozen=True)
class Advice:
    values: Values
    best: Action
    book: Action
    approximate: bool
    dealer_bust: float


def advise(position: Position) -> Advice:
    values = action_values(position)
    return Advice(
        values=values,
        best=best_of(values),
        book=book_for(position.rules).play(position.hand, position.up, values),
        approximate=is_approximate(position),
        dealer_bust=dealer_bust_chance(position),
    )
