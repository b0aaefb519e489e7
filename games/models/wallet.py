from django.db import models
from django.db.models import Q

from games.engine.money import DOLLAR, format_money

from .player import Player

STARTING_BALANCE = 5000 * DOLLAR
TOP_UP_BELOW = 50 * DOLLAR
TOP_UP_TO = 500 * DOLLAR


class Wallet(models.Model):
    """Chips, and the policy for them. The defaults make a player's one house wallet."""

    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="wallets")
    balance = models.BigIntegerField(default=0)
    opening_balance = models.PositiveBigIntegerField(default=STARTING_BALANCE)
    is_topped_up = models.BooleanField(default=True, help_text="Refilled when it runs out.")
    is_counted = models.BooleanField(
        default=True, help_text="Its play is in its owner's history, totals and standings."
    )
    table = models.ForeignKey(
        "Table",
        models.CASCADE,
        null=True,
        related_name="computer_wallets",
        help_text="Set if it is kept for that table's computer players.",
    )

    locked_by: object = None
    """The transaction in which `lock_wallets` locked it. Money moves only in that one."""

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(balance__gte=0), name="no_overdraft"),
            models.UniqueConstraint(
                "player", condition=Q(is_counted=True), name="one_house_wallet"
            ),
            models.CheckConstraint(
                condition=~Q(is_counted=True, player=None), name="a_counted_wallet_has_an_owner"
            ),
        ]

    def __str__(self) -> str:
        return format_money(self.balance)

    @property
    def is_computer(self) -> bool:
        return self.player_id is None

    @property
    def owner_name(self) -> str:
        return self.player.username if self.player else "Computer"

    @property
    def owner_nickname(self) -> str | None:
        return self.player.nickname if self.player and self.player.nickname else None

    @property
    def counts_for(self) -> Player | None:
        return self.player if self.is_counted else None

    @property
    def is_due_a_top_up(self) -> bool:
        """It gets one as soon as it has no stake in play."""
        return self.is_topped_up and self.balance < TOP_UP_BELOW

    def belongs_to(self, player: Player | None) -> bool:
        return player is not None and self.player_id == player.pk
