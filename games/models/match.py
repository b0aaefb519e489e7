from datetime import datetime
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.engine import shuffle
from games.engine.bet_limits import BetLimits

from .game import Game, StoredGame
from .ids import ID_LENGTH, new_id, new_seed
from .player import Player

MAX_ROUNDS = 100
MAX_HOURS = 7 * 24
MAX_DUPLICATE_ENTRANTS = 500
# Costs are added up as whole numbers, so that the same mistakes tie in whatever order they come.
PARTS_IN_A_BET = 10**12


def client_seed_of(deal: int) -> str:
    return f"round-{deal}"


class Match(StoredGame):
    """It keeps its own copy of the rules and limits, so a change to its casino cannot reach it."""

    class Format(models.TextChoices):
        TABLE = "table"
        DUPLICATE = "duplicate"

    class State(models.TextChoices):
        OPEN = "open"
        RUNNING = "running"
        FINISHED = "finished"

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    format = models.CharField(max_length=10, choices=Format)
    custom = models.BooleanField(default=False, help_text="Not the casino's own game.")
    host = models.ForeignKey(Player, models.PROTECT, null=True, related_name="hosted_matches")
    code = models.CharField(
        max_length=8, null=True, blank=True, unique=True, help_text="To be read aloud."
    )
    day = models.DateField(null=True, unique=True, help_text="Set for a daily: its UTC day.")
    rounds = models.PositiveSmallIntegerField()
    chips = models.PositiveBigIntegerField(help_text="What each entrant starts with.")
    duration = models.DurationField(null=True, help_text="A duplicate match's, from its start.")
    server_seed = models.CharField(
        max_length=64, default=new_seed, help_text="A table match's shoes have their own."
    )
    deals = models.JSONField(
        default=list, help_text="For each round of a duplicate match, the n of its round-n."
    )
    rematch_of = models.OneToOneField("self", models.PROTECT, null=True, related_name="rematch")
    opened_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(null=True, help_text="When its time is up.")
    ended_at = models.DateTimeField(null=True, help_text="When play stopped.")
    finished_at = models.DateTimeField(null=True, help_text="When all was settled and graded.")

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["ends_at"], condition=Q(finished_at=None), name="match_unfinished")
        ]

    def __str__(self) -> str:
        return f"Match {self.pk}"

    @staticmethod
    def columns_for(game: Game) -> dict[str, Any]:
        return _copy_of(game, game.limits) | {"custom": game.is_custom}

    def table_columns(self) -> dict[str, Any]:
        """A duplicate match's table takes only the minimum bet, and commits to the match's seed."""
        if not self.is_duplicate:
            return _copy_of(self.game, self.limits) | {"match": self}
        only_the_minimum = BetLimits(self.limits.min_bet, self.limits.min_bet)
        return _copy_of(self.game, only_the_minimum) | {
            "match": self,
            "next_seed": self.server_seed,
        }

    @property
    def is_custom(self) -> bool:
        return self.custom

    @property
    def is_duplicate(self) -> bool:
        return self.format == self.Format.DUPLICATE

    @property
    def is_daily(self) -> bool:
        return self.day is not None

    @property
    def is_sealed(self) -> bool:
        """Its seed is secret, and an entrant's table, rounds and shoes are theirs alone."""
        return self.is_duplicate and self.finished_at is None

    @property
    def state(self) -> str:
        if self.finished_at:
            return self.State.FINISHED.value
        return self.State.RUNNING.value if self.started_at else self.State.OPEN.value

    @property
    def commitment(self) -> str | None:
        return shuffle.commitment(bytes.fromhex(self.server_seed)) if self.is_duplicate else None

    @property
    def shown_seed(self) -> str | None:
        return self.server_seed if self.is_duplicate and not self.is_sealed else None

    def has_ended(self, now: datetime) -> bool:
        return self.ended_at is not None or (self.ends_at is not None and self.ends_at <= now)

    def is_hosted_by(self, player: Player | None) -> bool:
        return player is not None and self.host_id == player.pk


def _copy_of(game: Game, limits: BetLimits) -> dict[str, Any]:
    return {
        "casino": game.casino,
        "custom_rules": game.rules.as_dict(),
        "custom_min_bet": limits.min_bet,
        "custom_max_bet": limits.max_bet,
    }


class Entrant(models.Model):
    """A person or a computer in a match, with their running result."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="entrants", db_index=False)
    number = models.PositiveIntegerField(help_text="In order of entry. At a table, the seat's.")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="entrants")
    # A table match makes these two at its start.
    wallet = models.OneToOneField("Wallet", models.PROTECT, null=True, related_name="entrant")
    table = models.ForeignKey("Table", models.PROTECT, null=True, related_name="entrants")
    is_bot = models.BooleanField(default=False, help_text="Entered or played with a token.")
    is_ranked = models.BooleanField(default=True, help_text="Not a host who ended it early.")
    is_away = models.BooleanField(default=False, help_text="Left, and is not waited for.")
    rounds = models.PositiveSmallIntegerField(default=0, help_text="Settled.")
    net = models.BigIntegerField(default=0)
    parts_given_up = models.BigIntegerField(default=0, help_text="In trillionths of a bet.")

    class Meta:
        constraints = [
            models.UniqueConstraint("match", "player", name="one_entry_for_a_player"),
            models.UniqueConstraint("match", "number", name="entrants_in_order"),
        ]
        indexes = [
            models.Index(fields=["match", "-rounds", "parts_given_up", "number"], name="standings")
        ]

    def __str__(self) -> str:
        return f"Entrant {self.number} of match {self.match_id}"

    @property
    def given_up(self) -> float:
        return self.parts_given_up / PARTS_IN_A_BET
