"""Which item to ask next, and how far along a lesson is."""

import math
from collections import Counter
from collections.abc import Mapping
from datetime import datetime
from random import Random
from typing import TypeAlias

from .memory import Level, Memory
from .syllabus import MIX, Items

Memories: TypeAlias = Mapping[str, Memory]

# The rarest hands are left for the mix, so that a lesson can be finished in a sitting or two.
ENOUGH_OF_A_LESSON = 0.75
ENOUGH_OF_THE_MIX = 0.9


def draw_key(items: Items, memories: Memories, now: datetime, random: Random) -> str:
    """At random among the most pressing, by weight and by the chance of getting it wrong."""
    keys = _most_pressing(items, memories, now)
    met = Counter(items[key].group for key in items if key in memories)
    shaky = Counter(items[key].group for key in items if _is_shaky(memories.get(key)))
    weights = []
    for key in keys:
        group = items[key].group
        # Laplace's rule: each cell of a row that goes well makes the rest of it less doubtful.
        doubt = 1 if key in memories else (shaky[group] + 1) / (met[group] + 2)
        weights.append(items[key].weight * doubt)
    return random.choices(keys, weights)[0]


def most_valuable_key(items: Items, memories: Memories, now: datetime) -> str:
    """Of the most pressing. When all are met and none is due, it is the one asked longest ago."""
    keys = _most_pressing(items, memories, now)
    if all(key in memories and not memories[key].is_due(now) for key in keys):
        return min(keys, key=lambda key: memories[key].reviewed_at)
    return max(keys, key=lambda key: items[key].weight)


def due_keys(items: Items, memories: Memories, now: datetime) -> list[str]:
    """The most important first."""
    due = [key for key in items if key in memories and memories[key].is_due(now)]
    return sorted(due, key=lambda key: -items[key].weight)


def share_known(weights: Mapping[str, float], memories: Memories) -> float:
    """By weight, the share of the keys that were last answered rightly."""
    known = [key for key in weights if key in memories and memories[key].level > Level.MISSED]
    return sum(weights[key] for key in known) / sum(weights.values())


def share_done(lesson: str, items: Items, memories: Memories) -> float:
    """From 0 to 1. The weights are evened out, or a pair of 10s would be half of all the pairs."""
    weights = {key: math.sqrt(item.weight) for key, item in items.items()}
    enough = ENOUGH_OF_THE_MIX if lesson == MIX else ENOUGH_OF_A_LESSON
    return min(share_known(weights, memories) / enough, 1)


def _most_pressing(items: Items, memories: Memories, now: datetime) -> list[str]:
    """Mistakes that are due; or else what is due or new; or else what is shaky; or else all."""
    latest = max(memories, key=lambda key: memories[key].reviewed_at, default=None)
    due = due_keys(items, memories, now)
    others = [key for key in items if key != latest]  # Nothing is asked twice running.
    choices = (
        [key for key in due if _is_shaky(memories[key])],
        due + [key for key in items if key not in memories],
        [key for key in others if _is_shaky(memories.get(key))],
        others,
        list(items),
    )
    return next(keys for keys in choices if keys)


def _is_shaky(memory: Memory | None) -> bool:
    return memory is not None and memory.level < Level.MASTERED
