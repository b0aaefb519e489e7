from django.db import models
from django.utils import timezone

from .player import Player
from .round import Bet
from .table import Table


class Departure(models.Model):
    """How a player last came to lose their seat at a table, so that they can be told."""

    class Reason(models.TextChoices):
        LEFT = "left"
        IDLE = "idle", "Too many idle rounds"
        REPLACED = "replaced", "A newcomer took the seat"
        CLOSED = "closed", "The table was idle for too long"
        REMOVED = "removed", "Removed by the host"
        SHUT = "shut", "Staff closed the table"
        BARRED = "barred", "Staff barred the player"

    table = models.ForeignKey(Table, models.CASCADE, related_name="departures", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="departures")
    reason = models.CharField(max_length=10, choices=Reason)
    bet = models.ForeignKey(
        Bet, models.PROTECT, null=True, related_name="+", help_text="One whose end they missed."
    )
    left_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint("table", "player", name="one_departure")]

    def __str__(self) -> str:
        return self.get_reason_display()
