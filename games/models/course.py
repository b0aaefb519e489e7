"""A player's progress through the course. None of it grows with the number of answers."""

from datetime import datetime

from django.db import models

from games.engine.cards import Cards, parse_cards
from games.engine.rules import Rules
from games.strategy.course.exam import PASS_MARK
from games.strategy.course.memory import Level, Memory

from .player import Player
from .seat import SITTING_ENDS_AFTER


class Course(models.Model):
    """What belongs to no one cell."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="course")
    played_first_hand = models.BooleanField(default=False)
    answers = models.PositiveIntegerField(default=0, help_text="All that it has ever counted.")
    answered_at = models.DateTimeField(null=True)
    # These are the score of the latest sitting.
    asked = models.PositiveIntegerField(default=0)
    right = models.PositiveIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"The course of {self.player}"

    def end_sitting_after_a_break(self, now: datetime) -> None:
        if self.answered_at and now - self.answered_at >= SITTING_ENDS_AFTER:
            self.asked = 0
            self.right = 0
            self.streak = 0


class Mastery(models.Model):
    """How well a player knows one cell of the chart, or one index play."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="masteries", db_index=False)
    key = models.CharField(max_length=40, help_text="Such as hard16-10 or hi-lo:hard16-10:stand.")
    play = models.CharField(
        max_length=32, help_text="What was learned. It holds for any game that plays the same."
    )
    reviews = models.PositiveIntegerField(default=0, help_text="An answer names this number.")
    level = models.PositiveSmallIntegerField(help_text="0 is missed, 1 corrected and 2 mastered.")
    stability = models.FloatField(help_text="Days until the chance of recall falls to 90%.")
    difficulty = models.FloatField()
    reviewed_at = models.DateTimeField()
    due_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "masteries"
        constraints = [models.UniqueConstraint("player", "key", name="one_mastery_of_a_cell")]

    def __str__(self) -> str:
        return self.key

    def memory_of(self, play: str) -> Memory | None:
        """None if what was learned here is another game's play."""
        if self.play != play:
            return None
        level = Level(self.level)
        return Memory(level, self.stability, self.difficulty, self.reviewed_at, self.due_at)

    def keep(self, play: str, memory: Memory) -> None:
        self.play = play
        self.reviews += 1
        self.level = memory.level
        self.stability = memory.stability
        self.difficulty = memory.difficulty
        self.reviewed_at = memory.reviewed_at
        self.due_at = memory.due_at


class Exam(models.Model):
    """A player keeps the one in progress and the last one finished."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="exams")
    stored_rules = models.JSONField()
    hands = models.JSONField(help_text="Each is the dealer's card and then the player's cards.")
    answers = models.JSONField(default=list, help_text="Each is an action and its cost in bets.")
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "player", condition=models.Q(finished_at=None), name="one_exam_in_progress"
            )
        ]

    def __str__(self) -> str:
        return f"Exam {self.pk}"

    @property
    def rules(self) -> Rules:
        return Rules.parse(self.stored_rules)

    @property
    def right(self) -> int:
        return sum(cost == 0 for _, cost in self.answers)

    @property
    def share_right(self) -> float:
        return self.right / len(self.hands)

    @property
    def is_passed(self) -> bool:
        return self.right >= PASS_MARK

    def dealt(self, number: int) -> Cards:
        """Hands count from 0."""
        return parse_cards(self.hands[number])
