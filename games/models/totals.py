"""Running totals, kept as rounds settle so that no page scans history."""

from datetime import UTC, datetime

from django.db import models

from .figures import Figures
from .player import Player

EVERY_CASINO = 0
ALL_TIME = datetime(1970, 1, 1, tzinfo=UTC)


class Span(models.TextChoices):
    """Any time zone's day begins on a quarter hour, so these add up to any period exactly."""

    QUARTER = "quarter", "Quarter hour"
    DAY = "day", "UTC day"
    ALL = "all", "All time"


class Bucket(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, db_index=False)
    casino = models.PositiveIntegerField(help_text="A casino's key, or 0 for them all.")
    span = models.CharField(max_length=7, choices=Span)
    start = models.DateTimeField()

    class Meta:
        abstract = True


class Totals(Bucket):
    figures = models.JSONField(help_text="What `Figures.as_json` gives.")

    KEY = ("player", "casino", "span", "start")

    class Meta:
        verbose_name_plural = "totals"
        constraints = [
            models.UniqueConstraint(
                fields=["player", "casino", "span", "start"], name="one_row_of_totals"
            )
        ]
        indexes = [models.Index(fields=["span", "start"], name="totals_by_day")]

    def __str__(self) -> str:
        return f"{self.get_span_display()} from {self.start}"

    @classmethod
    def of(cls, player_id: int, key: tuple[int, str, datetime], figures: Figures) -> "Totals":
        casino, span, start = key
        stored = figures.as_json()
        return cls(player_id=player_id, casino=casino, span=span, start=start, figures=stored)


class Heat(Bucket):
    """A player's mistakes in one cell of the chart, at one casino."""

    cell = models.CharField(max_length=12)
    mistakes = models.PositiveIntegerField()
    cost = models.FloatField(help_text="In bets.")

    KEY = ("player", "span", "start", "casino", "cell")
    SUMS = ("mistakes", "cost")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "span", "start", "casino", "cell"], name="one_row_of_heat"
            )
        ]

    def __str__(self) -> str:
        return self.cell


class Standing(models.Model):
    """What counts for the leaderboards, in one week or in all time."""

    player = models.ForeignKey(Player, models.CASCADE)
    start = models.DateTimeField()
    by_bot = models.BooleanField()
    rounds = models.PositiveIntegerField(
        default=0, help_text="With stakes, at a casino's own rules."
    )
    winnings = models.BigIntegerField(default=0)
    decisions = models.PositiveIntegerField(default=0, help_text="In rounds without hints.")
    given_up = models.FloatField(default=0, help_text="Against the best play, in bets.")

    KEY = ("start", "by_bot", "player")
    SUMS = ("rounds", "winnings", "decisions", "given_up")

    class Meta:
        constraints = [models.UniqueConstraint("start", "by_bot", "player", name="one_standing")]

    def __str__(self) -> str:
        return f"From {self.start}"
