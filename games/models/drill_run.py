from collections.abc import Sequence
from functools import cached_property
from random import Random

from django.db import models

from games.strategy.counting import SYSTEMS, System
from games.strategy.drills import count_questions
from games.strategy.drills.count_questions import Question

from .player import Player


class DrillRun(models.Model):
    """One round of a counting drill. Its seed never leaves the server."""

    class Drill(models.TextChoices):
        FLASH = "flash"
        COUNTDOWN = "countdown"
        DECKS = "decks"
        TRUE = "true"

    player = models.ForeignKey(Player, models.CASCADE, related_name="drill_runs")
    drill = models.CharField(max_length=16, choices=Drill)
    count_system = models.CharField(max_length=12)
    decks = models.PositiveSmallIntegerField()
    is_timed = models.BooleanField()
    speed = models.PositiveSmallIntegerField(null=True, help_text="Cards flashed in a minute.")
    in_pairs = models.BooleanField(default=False)
    seed = models.BigIntegerField()
    answers = models.JSONField(default=list)
    right = models.PositiveSmallIntegerField(default=0)
    milliseconds = models.PositiveIntegerField(
        null=True, help_text="Null if it is untimed, or if any time was missing or impossible."
    )
    started_at = models.DateTimeField()
    finished_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Run {self.pk}"

    @property
    def system(self) -> System:
        return SYSTEMS[self.count_system]

    @cached_property
    def questions(self) -> Sequence[Question]:
        chance = Random(self.seed)
        if self.drill == self.Drill.FLASH:
            return count_questions.bursts(chance, self.system)
        if self.drill == self.Drill.COUNTDOWN:
            return [count_questions.countdown(chance, self.system)]
        if self.drill == self.Drill.DECKS:
            return count_questions.trays(chance, self.decks)
        return count_questions.true_counts(chance, self.system, self.decks)

    @property
    def series(self) -> tuple[str, bool, int | str]:
        """Runs are compared only within a series. A tray is the same in every system."""
        variant = self.decks if self.drill == self.Drill.DECKS else self.count_system
        return self.drill, self.is_timed, variant

    @property
    def is_perfect(self) -> bool:
        return self.right == len(self.answers)

    @property
    def lost_its_time(self) -> bool:
        return self.is_timed and self.milliseconds is None

    @property
    def merit(self) -> tuple[int, int]:
        """More right answers beat any speed."""
        return self.right, self.speed or -(self.milliseconds or 0)
