"""The figures that a row of running totals holds, and how two rows add up."""

from dataclasses import dataclass, fields
from typing import Any

# Each stored key, and the field that it fills. The keys never change, and queries may name them.
STORED_KEYS = {
    "rounds": "rounds",
    "wins": "wins",
    "losses": "losses",
    "pushes": "pushes",
    "blackjacks": "blackjacks",
    "busts": "busts",
    "doubles": "doubles",
    "splits": "splits",
    "surrenders": "surrenders",
    "insurances": "insurances",
    "insurance_net": "insurance_net",
    "initial_bets": "initial_bets",
    "wagered": "wagered",
    "net": "net",
    "dealer_blackjacks": "dealer_blackjacks",
    "blackjacks_expected": "blackjacks_expected",
    "house_edge": "house_edge",
    "decisions_value": "decisions_value",
    "decisions": "decisions",
    "mistakes": "mistakes",
    "unpushed": "won_or_lost",
    "biggest_win": "biggest_win",
    "longest_wins": "longest_wins",
    "longest_losses": "longest_losses",
    "first_streak": "first_streak",
    "streak": "streak",
}


@dataclass
class Figures:
    """Wins, losses and pushes count hands. Streaks count rounds, and a push does not end one."""

    rounds: int = 0
    wins: int = 0
    losses: int = 0
    pushes: int = 0
    blackjacks: int = 0
    busts: int = 0
    doubles: int = 0
    splits: int = 0
    surrenders: int = 0
    insurances: int = 0
    insurance_net: int = 0
    initial_bets: int = 0
    wagered: int = 0
    net: int = 0
    dealer_blackjacks: int = 0
    blackjacks_expected: float = 0
    house_edge: float = 0
    decisions_value: float = 0
    decisions: int = 0
    mistakes: int = 0
    won_or_lost: int = 0
    # The rest are not sums. The first and the latest streak are negative if they are of losses.
    biggest_win: int = 0
    longest_wins: int = 0
    longest_losses: int = 0
    first_streak: int = 0
    streak: int = 0

    @property
    def accuracy(self) -> float | None:
        """The share of the player's own decisions that were the best play or the book's."""
        return 1 - self.mistakes / self.decisions if self.decisions else None

    def add(self, later: "Figures") -> None:
        if later.won_or_lost:
            self._extend_streaks(later)
        self.biggest_win = max(self.biggest_win, later.biggest_win)
        own_values = vars(self)
        later_values = vars(later)
        for name in SUMS:
            own_values[name] += later_values[name]

    def _extend_streaks(self, later: "Figures") -> None:
        # The streak at the join takes in our latest one, if both are wins or both are losses.
        at_join = later.first_streak
        if self.streak * later.first_streak > 0:
            at_join += self.streak
        if self._is_one_streak() and self.first_streak * at_join >= 0:
            self.first_streak = at_join
        self.streak = at_join if later._is_one_streak() else later.streak
        self.longest_wins = max(self.longest_wins, later.longest_wins, at_join)
        self.longest_losses = max(self.longest_losses, later.longest_losses, -at_join)

    def _is_one_streak(self) -> bool:
        return abs(self.first_streak) == self.won_or_lost

    def as_json(self) -> dict[str, Any]:
        """Zeros are left out."""
        values = vars(self)
        return {key: values[name] for key, name in STORED_KEYS.items() if values[name]}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Figures":
        return cls(**{STORED_KEYS[key]: value for key, value in stored.items()})


_NOT_SUMS = ("biggest_win", "longest_wins", "longest_losses", "first_streak", "streak")
SUMS = [field.name for field in fields(Figures) if field.name not in _NOT_SUMS]
