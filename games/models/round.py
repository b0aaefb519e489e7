from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engine import moves, state

from .casino import Casino
from .ids import ID_LENGTH, new_id
from .player import Player
from .table import Shoe, Table


class Round(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    table = models.ForeignKey(Table, models.PROTECT, related_name="rounds")
    casino = models.ForeignKey(Casino, models.PROTECT, db_index=False)
    rules = models.JSONField()
    custom = models.BooleanField(default=False, help_text="Not the casino's own rules.")
    shoe = models.ForeignKey(Shoe, models.PROTECT, related_name="rounds", db_index=False)
    start = models.PositiveSmallIntegerField(help_text="Where its first card lay in the shoe.")
    cards = models.TextField(help_text="In the order dealt. Secret until the round is settled.")
    unseen = models.JSONField(help_text="The shoe's aces, twos, …, ten-values before the deal.")
    dealt_at = models.DateTimeField(default=timezone.now, db_index=True)
    settled_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint("shoe", "start", name="cards_are_dealt_once")]
        indexes = [models.Index(fields=["casino", "dealt_at"], name="round_by_casino")]

    def __str__(self) -> str:
        return f"Round {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("round", args=[self.pk])

    @property
    def end(self) -> int:
        return self.start + len(self.cards.split())


class Bet(models.Model):
    """One player's part in one round, from the moment the stake is placed."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="bets")
    casino = models.ForeignKey(Casino, models.PROTECT, db_index=False)
    round = models.ForeignKey(Round, models.PROTECT, null=True, related_name="bets", db_index=False)
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="bets", db_index=False)
    amount = models.PositiveBigIntegerField()
    client_seed = models.CharField(max_length=64, blank=True)
    by_bot = models.BooleanField(default=False, help_text="Any move in it was made with a token.")
    insurance = models.PositiveBigIntegerField(default=0)
    net = models.BigIntegerField(null=True, help_text="Empty until it is settled or returned.")
    played_at = models.DateTimeField(default=timezone.now, help_text="Placed, then dealt.")
    # The coach fills these in once the round is settled.
    expected = models.FloatField(null=True, help_text="The bet times the rules' edge, in cents.")
    decided = models.FloatField(default=0, help_text="What its decisions added to the book's.")
    worst = models.FloatField(default=0, help_text="The cost of its worst mistake, in bets.")

    class Meta:
        ordering = ["seat"]
        constraints = [models.UniqueConstraint("round", "seat", name="one_bet_for_a_seat")]
        indexes = [
            models.Index(fields=["player", "played_at", "id"], name="bet_history"),
            models.Index(fields=["player", "casino", "played_at", "id"], name="bet_by_casino"),
            models.Index(fields=["player"], condition=models.Q(net=None), name="bet_outstanding"),
            models.Index(
                fields=["round"], condition=models.Q(expected=None), name="bet_unreviewed"
            ),
            models.Index(
                fields=["player", "played_at"], condition=models.Q(worst__gt=0), name="bet_mistaken"
            ),
        ]

    def __str__(self) -> str:
        return f"Bet {self.pk}"


class Hand(models.Model):
    bet = models.ForeignKey(Bet, models.PROTECT, related_name="hands", db_index=False)
    index = models.PositiveSmallIntegerField()
    cards = models.TextField()
    total = models.PositiveSmallIntegerField()
    stake = models.PositiveBigIntegerField()
    outcome = models.CharField(
        max_length=10, blank=True, choices=[(each.value, each.title()) for each in state.Outcome]
    )
    net = models.BigIntegerField(default=0)

    class Meta:
        ordering = ["index"]
        constraints = [models.UniqueConstraint("bet", "index", name="hands_in_order")]

    def __str__(self) -> str:
        return self.cards

    @staticmethod
    def columns_for(hand: state.Hand) -> dict[str, str | int]:
        return {
            "cards": " ".join(hand.cards),
            "total": hand.total,
            "stake": hand.stake,
            "outcome": hand.outcome or "",
            "net": hand.net,
        }


class Action(models.Model):
    class By(models.TextChoices):
        PLAYER = "player"
        BOT = "bot"
        CLOCK = "clock"
        TABLE = "table", "Table, for a player who has left or has no money to insure with"

    round = models.ForeignKey(Round, models.PROTECT, related_name="actions", db_index=False)
    number = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()
    kind = models.CharField(
        max_length=10, choices=[(each.value, each.title()) for each in moves.Action]
    )
    amount = models.PositiveBigIntegerField(default=0)
    by = models.CharField(max_length=10, choices=By, default=By.PLAYER)
    hinted = models.BooleanField(default=False)
    spare = models.PositiveBigIntegerField(help_text="What the wallet held, up to another bet.")
    grade = models.JSONField(null=True, help_text="Empty until the coach has seen it.")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint("round", "number", name="actions_in_order")]

    def __str__(self) -> str:
        return str(self.move)

    @property
    def move(self) -> moves.Move:
        return moves.Move(moves.Action(self.kind), self.amount)

    @property
    def is_own(self) -> bool:
        return self.by in (self.By.PLAYER, self.By.BOT)
