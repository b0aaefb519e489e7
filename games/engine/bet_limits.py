from typing import NamedTuple

from .errors import Invalid
from .money import DOLLAR, MAX_AMOUNT, format_money


class BetLimits(NamedTuple):
    min_bet: int
    max_bet: int | None
    """None is no limit, and 0 is a game without stakes."""

    @property
    def has_stakes(self) -> bool:
        return self.max_bet != 0


def check_own_limits(limits: BetLimits) -> None:
    """For limits that a player chooses. Only a casino's own may be $0."""
    _check_limit("minimum", limits.min_bet, "min_bet")
    if limits.max_bet is None:
        return
    if limits.max_bet < limits.min_bet:
        raise Invalid(
            f"The maximum bet of {format_money(limits.max_bet)} is below "
            f"the minimum of {format_money(limits.min_bet)}.",
            "max_bet",
        )
    _check_limit("maximum", limits.max_bet, "max_bet")


def _check_limit(name: str, amount: int, field: str) -> None:
    if amount < DOLLAR or amount % DOLLAR:
        raise Invalid(
            f"The {name} bet is whole dollars from $1, and {format_money(amount)} is not.", field
        )
    if amount > MAX_AMOUNT:
        raise Invalid(f"The {name} bet is {format_money(MAX_AMOUNT)} at most.", field)
