from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from .player import Player
from .round import Bet
from .table import Table
from .wallet import Wallet

MAX_IDLE_ROUNDS = 3
SEAT_HELD_FOR_CLOCKS = 10
SITTING_ENDS_AFTER = timedelta(hours=1)


def seat_held_for() -> timedelta:
    """How long a player may go without betting before a newcomer can have the seat."""
    return timedelta(seconds=SEAT_HELD_FOR_CLOCKS * settings.TURN_SECONDS)


class Seat(models.Model):
    """A place at a table, and the wallet that pays for its bets, for as long as it is taken."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="seats")
    player = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="seats", help_text="The wallet's owner."
    )
    last_bet = models.ForeignKey(Bet, models.PROTECT, null=True, related_name="+", db_index=False)
    moves = models.PositiveIntegerField(default=0)
    idle_rounds = models.PositiveSmallIntegerField(default=0)
    idle_since = models.DateTimeField(default=timezone.now, help_text="Sitting down, or a bet.")
    moved_at = models.DateTimeField(null=True, help_text="Its last bet or decision.")
    earlier_net = models.BigIntegerField(default=0, help_text="This sitting's, before `last_bet`.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint("table", "number", name="one_player_in_a_seat"),
            models.UniqueConstraint("table", "player", name="one_seat_for_a_player"),
            models.UniqueConstraint("table", "wallet", name="one_seat_for_a_wallet"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number}"

    @property
    def waiting_bet(self) -> Bet | None:
        """The bet that is placed but not yet dealt."""
        return self.last_bet if self.last_bet and self.last_bet.round_id is None else None

    def sitting_net(self, now: datetime) -> int:
        """Won or lost in settled rounds, since sitting down or since the last long break.

        The last bet is added here, so that settling a round does not have to write to the seat.
        """
        if self.last_bet is None or self.is_on_a_break(now):
            return 0
        return self.earlier_net + (self.last_bet.net or 0)

    def is_on_a_break(self, now: datetime) -> bool:
        return self.moved_at is None or now - self.moved_at >= SITTING_ENDS_AFTER

    @property
    def step(self) -> str:
        """Names the seat's pending decision. Only the seat's own moves change it."""
        return self.step_after(self.moves)

    def step_after(self, moves: int) -> str:
        return f"{self.table_id[:4]}-{self.pk}-{moves}"
