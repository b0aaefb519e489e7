from django.db import models
from django.utils import timezone

from .player import Player


class Token(models.Model):
    """A key to the API, valid until its row is deleted. Only its digest is stored."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=40)
    digest = models.CharField(max_length=64, unique=True)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["made_at", "pk"]

    def __str__(self) -> str:
        return self.name
