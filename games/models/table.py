from typing import TYPE_CHECKING

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.engine import shuffle
from games.engine.cards import Cards
from games.engine.rules import Rules

from .casino import Casino
from .ids import ID_LENGTH, new_id, new_seed
from .player import Player

if TYPE_CHECKING:
    from .round import Bet

MAX_OPEN_TABLES = 20


class Table(models.Model):
    """Its row is the lock that every command at the table takes first."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    casino = models.ForeignKey(Casino, models.PROTECT)
    custom_rules = models.JSONField(null=True, help_text="Empty where the casino's rules apply.")
    seat_count = models.PositiveSmallIntegerField(default=1)
    listed = models.BooleanField(default=False)
    next_seed = models.CharField(max_length=64, default=new_seed)
    last_round = models.ForeignKey(
        "Round", models.PROTECT, null=True, related_name="+", db_index=False
    )
    version = models.PositiveBigIntegerField(default=0, help_text="Rises with every change.")
    deadline = models.DateTimeField(null=True)
    clock = models.CharField(max_length=40, blank=True, help_text="What the deadline waits for.")
    opened_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["deadline"], condition=Q(deadline__isnull=False), name="on_clock"),
            models.Index(
                fields=["opened_at"], condition=Q(listed=True, closed_at=None), name="listed"
            ),
        ]

    def __str__(self) -> str:
        return f"Table {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])

    @property
    def next_rules(self) -> Rules:
        """The rules of the next deal."""
        if self.custom_rules is None:
            return self.casino.house_rules
        return Rules.parse(self.custom_rules)

    @property
    def next_commitment(self) -> str:
        return shuffle.commitment(bytes.fromhex(self.next_seed))


class Seat(models.Model):
    """A player's place at a table, for as long as they sit there."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")
    last_bet = models.ForeignKey("Bet", models.PROTECT, null=True, related_name="+", db_index=False)
    moves = models.PositiveIntegerField(default=0)
    hinted_move = models.PositiveIntegerField(null=True, help_text="A move that has had its hint.")
    idle_rounds = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint("table", "number", name="one_player_in_a_seat"),
            models.UniqueConstraint("table", "player", name="one_seat_for_a_player"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number}"

    @property
    def waiting_bet(self) -> "Bet | None":
        """The bet that is placed but not yet dealt."""
        return self.last_bet if self.last_bet and self.last_bet.round_id is None else None

    @property
    def step(self) -> str:
        """Names the seat's pending decision. Only the seat's own moves change it."""
        return f"{self.table_id[:4]}-{self.pk}-{self.moves}"


class Shoe(models.Model):
    """Only the seeds are stored, so the cards dealt cannot be any but the committed shuffle's."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    table = models.ForeignKey(Table, models.PROTECT, related_name="shoes", db_index=False)
    number = models.PositiveIntegerField(help_text="A table's shoes count from 1.")
    version = models.PositiveSmallIntegerField(default=shuffle.VERSION)
    decks = models.PositiveSmallIntegerField()
    server_seed = models.CharField(max_length=64)
    client_seed = models.TextField(blank=True)
    shuffled_at = models.DateTimeField(default=timezone.now, db_index=True)
    retired_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint("table", "number", name="shoes_in_order")]

    def __str__(self) -> str:
        return f"Shoe {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("shoe", args=[self.pk])

    @property
    def commitment(self) -> str:
        return shuffle.commitment(bytes.fromhex(self.server_seed))

    @property
    def shown_seed(self) -> str | None:
        """A shoe is retired only between rounds, so its seed then gives nothing away."""
        return self.server_seed if self.retired_at else None

    def order(self) -> Cards:
        return shuffle.shuffled(bytes.fromhex(self.server_seed), self.decks, self.client_seed)
