"""What the rules mean, version by version.

A round is shown by playing it again, so it stores the version that it was dealt under. A released
version is never changed. To change a payout, add a version and make it the current one. To change
anything else about a rule that rounds have used, branch on `Round.version` in the same way.
"""

from collections.abc import Mapping
from typing import NamedTuple

from .errors import Invalid, quoted


class Odds(NamedTuple):
    paid: int
    staked: int

    def on(self, stake: int) -> int:
        """Stakes are whole dollars, so halves and fifths of them are whole cents."""
        return stake * self.paid // self.staked


class Payouts(NamedTuple):
    blackjack: Mapping[str, Odds]
    """By the rule `blackjack_pays`."""
    win: Odds
    insurance: Odds
    surrender_costs: Odds


FIRST = 1
CURRENT = 1
PAYOUTS = {
    1: Payouts(
        blackjack={"3:2": Odds(3, 2), "6:5": Odds(6, 5)},
        win=Odds(1, 1),
        insurance=Odds(2, 1),
        surrender_costs=Odds(1, 2),
    ),
}


def check_version(version: object) -> None:
    if type(version) is not int or version not in PAYOUTS:
        raise Invalid(
            f"This release does not know version {quoted(version)} of the rules. "
            f"Its latest is {CURRENT}.",
            "rules_version",
        )
