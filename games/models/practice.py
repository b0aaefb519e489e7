from django.db import models

from .player import Player


class Practice(models.Model):
    """How a player has set up the practice table."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="practice")

    def __str__(self) -> str:
        return f"The practice of {self.player}"
