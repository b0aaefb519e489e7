from datetime import timedelta

from django.db import models
from django.utils import timezone

from games.engine.cards import DECK, Cards
from games.engine.deck_codes import JOKERS

from .ids import ID_LENGTH, new_id


class Deck(models.Model):
    """A deck of the deck API. It has nothing to do with the tables' shoes."""

    MAX_COUNT = 20
    MAX_CARDS = MAX_COUNT * len(DECK + JOKERS)
    LIFETIME = timedelta(days=14)

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    deck_count = models.PositiveSmallIntegerField()
    chosen = models.TextField(
        blank=True, help_text="A partial deck's cards, between spaces. Empty for all 52."
    )
    jokers_enabled = models.BooleanField(default=False)
    shuffled = models.BooleanField(default=True)
    undrawn = models.TextField(blank=True, help_text="Cards between spaces, the top one first.")
    used_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Deck {self.pk}"

    @property
    def all_cards(self) -> Cards:
        """Drawn or not, in order. A partial deck that names its own jokers gets no more."""
        cards = tuple(self.chosen.split()) or DECK
        if self.jokers_enabled and set(JOKERS).isdisjoint(cards):
            cards += JOKERS
        return cards * self.deck_count

    @property
    def remaining(self) -> int:
        return len(self.undrawn.split())
