"""What the drill of index plays says."""

from typing import NamedTuple

from games.display.amounts import signed
from games.display.coaching import LABELS
from games.display.learn.indices import hand_name
from games.strategy.counting import System
from games.strategy.course.order import Memories
from games.strategy.course.syllabus import index_key
from games.strategy.drills.index_plays import IndexQuestion
from games.strategy.indices import IndexPlay

from .mastery_chart import level_name


class Met(NamedTuple):
    rank: int
    hand: str
    level: str


def rule(question: IndexQuestion) -> str:
    play = question.play
    action = LABELS[play.action].lower()
    return f"{hand_name(play)}: {action} at {signed(play.true_count)} or more, and not below."


def verdict(question: IndexQuestion) -> str:
    return f"At {signed(question.true_count)}, {LABELS[question.right].lower()}."


def those_met(system: System, plays: tuple[IndexPlay, ...], memories: Memories) -> list[Met]:
    """Without their indices, which would answer the question above them."""
    met = []
    for rank, play in enumerate(plays, start=1):
        memory = memories.get(index_key(system, play))
        if memory:
            met.append(Met(rank, hand_name(play), level_name(memory)))
    return met
