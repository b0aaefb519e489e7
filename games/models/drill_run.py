from django.db import models

from .player import Player


class DrillRun(models.Model):
    """One finished run of a counting drill."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="drill_runs")

    def __str__(self) -> str:
        return f"Run {self.pk}"
