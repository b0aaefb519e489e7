"""Everything the coach has to say about one position."""

from collections.abc import Collection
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


def advise(position: Position, legal: Collection[Action] | None = None) -> Advice:
    """`legal` narrows what the rules allow, as a thin wallet does."""
    values = action_values(position)
    if legal is not None:
        values = {action: value for action, value in values.items() if action in legal}
    return Advice(
        values=values,
        best=best_of(values),
        book=book_for(position.rules).play(position.hand, position.up, values),
        approximate=Action.SPLIT in values and is_approximate(position),
        dealer_bust=dealer_bust_chance(position),
    )
