"""Chips: those on the bet form, and the stacks on the felt."""

from functools import lru_cache

from django.utils.safestring import SafeString, mark_safe

from games.engine.bet_limits import BetLimits
from games.engine.money import DOLLAR

# In dollars. `css/table/chips.css` has a colour for each.
CHIPS = (1, 5, 10, 25, 100, 500, 1000, 5000, 25000)
ON_OFFER = 5
TALLEST_STACK = 7


@lru_cache(256)
def chips_for(limits: BetLimits) -> tuple[int, ...]:
    """The smallest divides both limits, so that chips can make either of them."""
    least = limits.min_bet // DOLLAR
    most = (limits.max_bet or 0) // DOLLAR
    small_enough = [chip for chip in CHIPS if chip <= max(5, least // 4)]
    smallest = max(chip for chip in small_enough if least % chip == 0 and most % chip == 0)
    fitting = [chip for chip in CHIPS if limits.max_bet is None or chip <= most]
    return tuple(chip for chip in fitting if chip >= smallest)[:ON_OFFER]


def chips_in(cents: int) -> list[int]:
    """The bottom of a stack of this amount, largest chip first. Its label has the exact amount."""
    dollars = max(1, cents // DOLLAR)
    stack: list[int] = []
    for chip in reversed(CHIPS):
        count = min(dollars // chip, TALLEST_STACK - len(stack))
        stack += [chip] * count
        dollars -= chip * count
    return stack


@lru_cache(1024)
def stacked(cents: int) -> SafeString:
    return mark_safe("".join(f'<i class="chip--{chip}"></i>' for chip in chips_in(cents)))
