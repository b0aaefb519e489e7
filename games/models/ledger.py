from typing import Any, NoReturn

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.engine.money import format_money

from .player import Player
from .round import Bet
from .wallet import Wallet


class LedgerIsFinal(TypeError):
    def __init__(self) -> None:
        super().__init__("Ledger entries are never changed or deleted. Add an adjustment instead.")


class AppendOnly(models.QuerySet["LedgerEntry"]):
    def update(self, **kwargs: Any) -> NoReturn:
        raise LedgerIsFinal

    def delete(self) -> NoReturn:
        raise LedgerIsFinal


class LedgerEntry(models.Model):
    class Kind(models.TextChoices):
        OPENING = "opening", "Opening balance"
        BET = "bet"
        DOUBLE = "double"
        SPLIT = "split"
        INSURANCE = "insurance"
        PAYOUT = "payout"
        REFUND = "refund"
        TOP_UP = "top_up", "Top-up"
        ADJUSTMENT = "adjustment"

    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="entries")
    kind = models.CharField(max_length=10, choices=Kind)
    amount = models.BigIntegerField()
    balance = models.PositiveBigIntegerField("balance after")
    bet = models.ForeignKey(Bet, models.PROTECT, null=True, related_name="entries")
    reason = models.CharField(max_length=200, blank=True)
    staff = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    made_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = AppendOnly.as_manager()

    class Meta:
        verbose_name_plural = "ledger entries"
        constraints = [
            models.UniqueConstraint(
                "bet", condition=Q(kind__in=["payout", "refund"]), name="a_bet_is_paid_once"
            ),
            models.CheckConstraint(
                condition=~Q(kind__in=["payout", "refund"], bet=None), name="a_payout_has_a_bet"
            ),
            models.UniqueConstraint("wallet", condition=Q(kind="opening"), name="one_opening"),
            models.CheckConstraint(
                condition=~Q(kind="adjustment", reason=""), name="an_adjustment_has_a_reason"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {format_money(self.amount, signed=True)}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise LedgerIsFinal
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise LedgerIsFinal
