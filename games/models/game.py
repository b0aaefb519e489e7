"""A game is a casino, with its own rules and limits or with a player's."""

from dataclasses import dataclass
from typing import Any

from django.db import models

from games.engine.bet_limits import BetLimits, check_own_limits
from games.engine.rules import Rules

from .casino import Casino
from .player import Player

DEFAULT_CASINO = "vegas-strip"


@dataclass(frozen=True)
class Game:
    casino: Casino
    rules: Rules
    limits: BetLimits
    is_custom: bool

    @classmethod
    def at(
        cls, casino: Casino, rules: Rules | None = None, limits: BetLimits | None = None
    ) -> "Game":
        """What is left out is the casino's own. Any difference makes the game custom."""
        rules = rules or casino.house_rules
        limits = limits or casino.limits
        if limits != casino.limits:
            check_own_limits(limits)
        is_custom = rules != casino.house_rules or limits != casino.limits
        return cls(casino, rules, limits, is_custom)

    @property
    def name(self) -> str:
        return f"{self.casino.name} (custom)" if self.is_custom else self.casino.name

    def as_columns(self) -> dict[str, Any]:
        """For a `StoredGame`. Whatever is the casino's own goes on following the casino."""
        has_own_limits = self.limits != self.casino.limits
        return {
            "casino": self.casino,
            "custom_rules": self.rules.as_dict() if self.is_custom else None,
            "custom_min_bet": self.limits.min_bet if has_own_limits else None,
            "custom_max_bet": self.limits.max_bet if has_own_limits else None,
        }


class StoredGame(models.Model):
    """A game with its own limits has its own copy of the rules too, which marks it as custom."""

    casino = models.ForeignKey(Casino, models.PROTECT)
    custom_rules = models.JSONField(null=True, help_text="Empty where the casino's rules apply.")
    custom_min_bet = models.PositiveBigIntegerField(
        null=True, help_text="Empty where the casino's limits apply."
    )
    custom_max_bet = models.PositiveBigIntegerField(null=True)

    class Meta:
        abstract = True

    @property
    def is_custom(self) -> bool:
        return self.custom_rules is not None

    @property
    def rules(self) -> Rules:
        """Those of the next deal. Staff may have changed a casino's since the last."""
        if self.custom_rules is None:
            return self.casino.house_rules
        return Rules.parse(self.custom_rules)

    @property
    def limits(self) -> BetLimits:
        if self.custom_min_bet is None:
            return self.casino.limits
        return BetLimits(self.custom_min_bet, self.custom_max_bet)

    @property
    def game(self) -> Game:
        return Game(self.casino, self.rules, self.limits, self.is_custom)


class MyGame(StoredGame):
    """What Play opens, and what the chart, the drills and the calculator begin with."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="my_game")

    def __str__(self) -> str:
        return f"The game of {self.player}"
