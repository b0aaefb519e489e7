from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.engine import shuffle
from games.engine.cards import Cards

from .game import StoredGame
from .ids import ID_LENGTH, new_id, new_seed
from .match import Match
from .practice import PracticeState

MAX_OPEN_TABLES = 20
MAX_IDLE = timedelta(days=7)


class Table(StoredGame):
    """Its row is the lock that every command at the table takes first."""

    class Entry(models.TextChoices):
        OPEN = "open", "Anyone with the link"
        REGISTERED = "registered", "Registered players only"
        LOCKED = "locked", "Nobody: the table is locked"

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    match = models.ForeignKey(
        Match, models.PROTECT, null=True, related_name="tables", db_index=False
    )
    seat_count = models.PositiveSmallIntegerField(default=1)
    listed = models.BooleanField(default=False)
    entry = models.CharField("who may sit down", max_length=10, choices=Entry, default=Entry.OPEN)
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
    stored_practice = models.JSONField(null=True, help_text="Set only at an open practice table.")

    class Meta:
        permissions = [("close_table", "Can close a table"), ("unlist_table", "Can unlist a table")]
        indexes = [
            models.Index(fields=["deadline"], condition=Q(deadline__isnull=False), name="on_clock"),
            models.Index(
                fields=["opened_at"], condition=Q(listed=True, closed_at=None), name="listed"
            ),
            models.Index(fields=["match"], condition=Q(match__isnull=False), name="table_by_match"),
        ]

    def __str__(self) -> str:
        return f"Table {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])

    @property
    def is_custom(self) -> bool:
        """A match's table has a copy of the rules even where they are the casino's own."""
        if self.match_id and self.match:
            return self.match.is_custom
        return self.custom_rules is not None

    @property
    def practice(self) -> PracticeState | None:
        return PracticeState.from_json(self.stored_practice) if self.stored_practice else None

    @practice.setter
    def practice(self, state: PracticeState | None) -> None:
        self.stored_practice = state.as_json() if state else None

    @property
    def next_commitment(self) -> str:
        return shuffle.commitment(bytes.fromhex(self.next_seed))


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
        """A shoe is retired only between rounds, so its seed then gives nothing away.

        All the shoes of a duplicate match share one seed, which waits for the match's end.
        """
        if self.table.match and self.table.match.is_sealed:
            return None
        return self.server_seed if self.retired_at else None

    def order(self) -> Cards:
        return shuffle.shuffled(bytes.fromhex(self.server_seed), self.decks, self.client_seed)
