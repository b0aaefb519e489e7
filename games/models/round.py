from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engine import moves, state

from .casino import Casino
from .ids import ID_LENGTH, new_id
from .player import Player
from .table import Shoe, Table
from .wallet import Wallet

HAS_OUTCOME = ~models.Q(outcome="")


class Round(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    table = models.ForeignKey(Table, models.PROTECT, related_name="rounds")
    casino = models.ForeignKey(Casino, models.PROTECT, db_index=False)
    rules = models.JSONField()
    rules_version = models.PositiveSmallIntegerField(
        default=1, help_text="What the rules meant when it was dealt."
    )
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
    """One seat's part in one round, from the moment the stake is placed."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="bets")
    casino = models.ForeignKey(Casino, models.PROTECT, db_index=False)
    round = models.ForeignKey(Round, models.PROTECT, null=True, related_name="bets", db_index=False)
    seat = models.PositiveSmallIntegerField()
    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="bets", db_index=False)
    player = models.ForeignKey(
        Player,
        models.PROTECT,
        null=True,
        related_name="bets",
        db_index=False,
        help_text="Whose history and totals it is in. Empty if its wallet is not counted.",
    )
    amount = models.PositiveBigIntegerField()
    client_seed = models.CharField(max_length=64, blank=True)
    by_bot = models.BooleanField(default=False, help_text="Any move in it was made with a token.")
    placed_by_bot = models.BooleanField(default=False, help_text="Chooses the board it counts on.")
    hinted = models.BooleanField(default=False, help_text="Hints were on when it was dealt.")
    insurance = models.PositiveBigIntegerField(default=0)
    net = models.BigIntegerField(null=True, help_text="Empty until it is settled or returned.")
    played_at = models.DateTimeField(default=timezone.now, help_text="Placed, then dealt.")
    # The coach fills these in once the round is settled.
    expected_net = models.FloatField(
        null=True, help_text="The bet times the rules' edge, in cents."
    )
    decision_value = models.FloatField(
        default=0, help_text="What its decisions added to the book's."
    )
    worst = models.FloatField(default=0, help_text="The cost of its worst mistake, in bets.")
    carried_to = models.DateTimeField(
        null=True, help_text="When it was settled, if not in the quarter hour of its deal."
    )

    class Meta:
        ordering = ["seat"]
        constraints = [models.UniqueConstraint("round", "seat", name="one_bet_for_a_seat")]
        indexes = [
            models.Index(fields=["wallet", "net"], name="bet_by_wallet"),
            models.Index(fields=["player", "played_at", "id"], name="bet_history"),
            models.Index(fields=["player", "casino", "played_at", "id"], name="bet_by_casino"),
            models.Index(fields=["player"], condition=models.Q(net=None), name="bet_outstanding"),
            models.Index(
                fields=["player", "round"],
                condition=models.Q(expected_net=None, round__isnull=False),
                name="bet_unreviewed",
            ),
            models.Index(
                fields=["player", "carried_to", "played_at"],
                condition=models.Q(carried_to__isnull=False),
                name="bet_carried",
            ),
            models.Index(
                "player",
                (models.F("worst") * models.F("amount")).desc(),
                models.F("worst").desc(),
                "played_at",
                "casino",
                condition=models.Q(worst__gt=0),
                name="bet_by_cost",
            ),
            models.Index(
                fields=["player", "played_at"], condition=models.Q(worst__gt=0), name="bet_mistaken"
            ),
        ]

    def __str__(self) -> str:
        return f"Bet {self.pk}"


def _copied_key(model: type[models.Model], *, null: bool = False) -> Any:
    """A key without a constraint, which would cost a look-up. The original has one."""
    return models.ForeignKey(
        model, models.DO_NOTHING, null=null, related_name="+", db_index=False, db_constraint=False
    )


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
    # Copied from the bet, because an index that finds an outcome cannot reach into another table.
    round = _copied_key(Round)
    player = _copied_key(Player, null=True)
    casino = _copied_key(Casino)
    dealt_at = models.DateTimeField()

    class Meta:
        ordering = ["index"]
        constraints = [models.UniqueConstraint("bet", "index", name="hands_in_order")]
        indexes = [
            models.Index(
                fields=["outcome", *narrowed_by, "dealt_at", "round"],
                condition=HAS_OUTCOME,
                name=name,
            )
            for name, narrowed_by in (
                ("hand_by_outcome", []),
                ("hand_by_casino", ["casino"]),
                ("hand_by_player", ["player"]),
                ("hand_by_player_and_casino", ["player", "casino"]),
            )
        ]

    def __str__(self) -> str:
        return self.cards

    @classmethod
    def of(cls, round_: Round, bet: Bet, index: int, hand: state.Hand) -> "Hand":
        return cls(bet=bet, index=index, **cls.copied_from(round_, bet), **cls.columns_for(hand))

    @staticmethod
    def copied_from(round_: Round, bet: Bet) -> dict[str, Any]:
        return {
            "round_id": round_.pk,
            "player_id": bet.player_id,
            "casino_id": bet.casino_id,
            "dealt_at": round_.dealt_at,
        }

    @staticmethod
    def columns_for(hand: state.Hand) -> dict[str, str | int]:
        return {
            "cards": " ".join(hand.cards),
            "total": hand.total,
            "stake": hand.stake,
            "outcome": hand.outcome or "",
            "net": hand.net,
        }


class Decision(models.Model):
    class By(models.TextChoices):
        PLAYER = "player"
        BOT = "bot"
        COMPUTER = "computer"
        CLOCK = "clock"
        TABLE = "table", "Table, for a player who has left or has no money to insure with"

    OWN = (By.PLAYER, By.BOT)

    round = models.ForeignKey(Round, models.PROTECT, related_name="decisions", db_index=False)
    number = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()
    kind = models.CharField(
        max_length=10, choices=[(each.value, each.title()) for each in moves.Action]
    )
    amount = models.PositiveBigIntegerField(default=0)
    by = models.CharField(max_length=10, choices=By, default=By.PLAYER)
    hinted = models.BooleanField(default=False)
    available_funds = models.PositiveBigIntegerField(
        help_text="What the wallet held, up to another bet."
    )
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
        return self.by in self.OWN
