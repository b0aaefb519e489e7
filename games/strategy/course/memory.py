"""How well one thing is remembered, and when to ask for it again. FSRS does the scheduling."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import IntEnum

from fsrs import Card, Rating, Scheduler, State

STEPS = (timedelta(minutes=1), timedelta(minutes=5))
_SCHEDULER = Scheduler(
    learning_steps=STEPS, relearning_steps=STEPS, maximum_interval=365, enable_fuzzing=False
)


class Level(IntEnum):
    """The numbers are stored. Below `MASTERED`, each is also the place in `STEPS`."""

    MISSED = 0
    CORRECTED = 1
    MASTERED = 2
    """Right at first sight, or twice running since the last mistake."""


@dataclass(frozen=True)
class Memory:
    level: Level
    stability: float
    difficulty: float
    reviewed_at: datetime
    due_at: datetime

    def is_due(self, now: datetime) -> bool:
        return self.due_at <= now


def after_answer(memory: Memory | None, now: datetime, *, is_right: bool) -> Memory:
    """`memory` is None for something that has not been met before."""
    rating = Rating.Good if is_right else Rating.Again
    card, _ = _SCHEDULER.review_card(_card_of(memory, now), rating, now)
    assert card.stability is not None
    assert card.difficulty is not None
    level = Level.MASTERED if card.step is None else Level(card.step)
    return Memory(level, card.stability, card.difficulty, reviewed_at=now, due_at=card.due)


def after_unseen_mistake(memory: Memory | None, now: datetime) -> Memory:
    """A mistake outside a lesson may not have been corrected, so it is due at once."""
    return replace(after_answer(memory, now, is_right=False), due_at=now)


def _card_of(memory: Memory | None, now: datetime) -> Card:
    if memory is None:  # On the last step, so that what is already known is not drilled.
        return Card(card_id=0, state=State.Learning, step=len(STEPS) - 1, due=now)
    is_mastered = memory.level is Level.MASTERED
    return Card(
        card_id=0,
        state=State.Review if is_mastered else State.Relearning,
        step=None if is_mastered else int(memory.level),
        stability=memory.stability,
        difficulty=memory.difficulty,
        due=memory.due_at,
        last_review=memory.reviewed_at,
    )
