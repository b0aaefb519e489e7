"""Each rule set's indices for each system, computed once and kept beside the books."""

from functools import partial

from django.core.cache import cache as memory

from games import pacing
from games.engine.rules import Rules
from games.simulator.plans import Setup
from games.strategy.counting import System
from games.strategy.index_search import compute_indices
from games.strategy.indices import INSURANCE, IndexPlay, Playbook

from .books import book_for, key_of, read_stored, store

# Raise it when the indices' shape or values change, so that the ones on disk are left unread.
VERSION = 1


def has_indices(rules: Rules, system: System) -> bool:
    """Whether `indices_for` would answer without computing them."""
    return _kept(_key(rules, system)) is not None


def indices_for(rules: Rules, system: System) -> tuple[IndexPlay, ...]:
    """The most valuable first. A request that needs new ones leaves its thread meanwhile."""
    key = _key(rules, system)
    plays = _kept(key)
    if plays is None:
        book = book_for(rules)
        pacing.postpone_for(key, partial(indices_for, rules, system), is_book=False)
        plays = compute_indices(rules, book, system, pacing.give_way)
        memory.set(key, plays)  # The disk may be full.
        store(key, plays)
    return tuple(play for play in plays if rules.insurance or play.cell != INSURANCE)


def setup_for(rules: Rules, system: System, *, with_indices: bool) -> Setup:
    plays = indices_for(rules, system) if with_indices else ()
    return Setup(rules, system, Playbook(book_for(rules), plays))


def _key(rules: Rules, system: System) -> str:
    return f"indices-{VERSION},{system.key},{key_of(rules)}"


def _kept(key: str) -> tuple[IndexPlay, ...] | None:
    plays: tuple[IndexPlay, ...] | None = memory.get(key)
    if plays is None:
        plays = read_stored(key, tuple)
        if plays is not None:
            memory.set(key, plays)
    return plays
