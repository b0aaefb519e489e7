"""Action values as the pages draw them: an amount and a bar on either side of zero."""

from typing import NamedTuple

from games.display.coaching import LABELS, worth
from games.engine.money import DOLLAR, format_money
from games.engine.moves import Action
from games.strategy.values import Values, best_of

from .rule_sets import RuleSet

EXAMPLE_BET = 100 * DOLLAR
# The scale spans at least this many bets, or a few cents would be drawn as long as a whole stake.
SHORTEST_SCALE = 0.5
KEYS = {
    Action.HIT: "H",
    Action.STAND: "S",
    Action.DOUBLE: "D",
    Action.SPLIT: "P",
    Action.SURRENDER: "R",
    Action.INSURE: "I",
    Action.DECLINE: "N",
}


class Bar(NamedTuple):
    label: str
    amount: str
    trend: str
    left: str
    width: str
    best: bool
    book: bool
    approximate: bool


class Bars(NamedTuple):
    caption: str
    zero: str
    rows: list[Bar]


def example_stake(rule_set: RuleSet) -> int:
    return EXAMPLE_BET if rule_set.has_stakes else 0


def bars(values: Values, book: Action, stake: int, approximate: bool = False) -> Bars:
    lowest = min(0, *values.values())
    highest = max(0, *values.values())
    best = best_of(values)
    scale = 100 / max(highest - lowest, SHORTEST_SCALE)
    rows = [
        Bar(
            label=LABELS[action],
            amount=worth(value, stake),
            trend="up" if value > 0 else "down",
            left=f"{scale * (min(value, 0) - lowest):.1f}%",
            width=f"{scale * abs(value):.1f}%",
            best=action is best,
            book=action is book,
            approximate=approximate and action is Action.SPLIT,
        )
        for action, value in sorted(values.items(), key=lambda item: -item[1])
    ]
    unit = f" of a {format_money(stake)} bet" if stake else ""
    return Bars(f"Average result{unit}", f"{-scale * lowest:z.1f}%", rows)
