from datetime import timedelta

from django.db import models
from django.utils import timezone

from .ids import ID_LENGTH, new_id


class Deck(models.Model):
    """A deck of the deck API. It has nothing to do with the tables' shoes."""

    MAX_COUNT = 20
    LIFETIME = timedelta(days=14)

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    deck_count = models.PositiveSmallIntegerField()
    undrawn = models.TextField(blank=True, help_text="Cards between spaces, the top one first.")
    used_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Deck {self.pk}"

    @property
    def remaining(self) -> int:
        return len(self.undrawn.split())
