"""When a practice table asks for the count. It takes no bet until it has its answer."""

from dataclasses import replace
from random import SystemRandom

from games.selectors.state import RoundState

from .locking import LockedTable
from .shoes import needs_new_shoe


def after_round(locked: LockedTable, settled: RoundState) -> None:
    """Each round has the same chance of a question, so nothing tells when one is due."""
    practice = locked.table.practice
    if practice is None:
        return
    if settled.row.start == 0:  # A change to the casino's rules can bring a shuffle unannounced.
        practice = replace(practice, answers=())
    is_over = needs_new_shoe(locked, locked.table.rules, len(settled.bets))
    asks_every = practice.setup.asks_every
    is_drawn = asks_every > 0 and SystemRandom().randrange(asks_every) == 0
    locked.table.practice = replace(practice, is_asking=is_over or is_drawn, is_over=is_over)


def end_shoe(locked: LockedTable) -> None:
    """For a shoe that the player ends before its cut card."""
    practice = locked.table.practice
    if practice and locked.round:
        is_asking = practice.answer_after(locked.round.row.pk) is None
        locked.table.practice = replace(practice, is_asking=is_asking, is_over=True)
