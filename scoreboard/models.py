from django.conf import settings
from django.db import models
from django.db.models.functions import Coalesce


class PostedScore(models.Model):
    """Results posted to the score API. They count on the scoreboard and nowhere else."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, help_text="Empty for the public tally."
    )
    wins = models.PositiveBigIntegerField(default=0)
    losses = models.PositiveBigIntegerField(default=0)
    pushes = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(Coalesce("player", 0), name="one_public_tally")]

    def __str__(self) -> str:
        return f"Posted by {self.player or 'the public'}"
