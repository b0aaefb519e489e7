"""The practice table. What a move needs is kept on the table's own row, so it costs no query."""

from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engine.money import DOLLAR
from games.strategy.counting import SYSTEMS, System

from .player import Player

SHOES_KEPT = 20
PARTS = ("count", "bets", "plays")


@dataclass(frozen=True)
class PracticeSetup:
    """It is stored as JSON, so its fields keep their names."""

    count: str
    unit: int
    ramp: tuple[float, ...]
    computers: int = 2
    indices: int = 20
    """How many of the most valuable index plays are graded. 0 is all of them."""
    asks_every: int = 3
    """The rounds between questions, on average. 0 asks only at the end of the shoe."""
    pace: str = "relaxed"
    hides_totals: bool = False
    hides_cards_left: bool = False

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "PracticeSetup":
        return replace(cls(**stored), ramp=tuple(stored["ramp"]))

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def system(self) -> System:
        return SYSTEMS[self.count]

    @property
    def bets(self) -> tuple[int, ...]:
        """The ramp in cents. A table takes only whole dollars."""
        return tuple(round(units * self.unit / DOLLAR) * DOLLAR for units in self.ramp)

    def can_take_over_from(self, other: "PracticeSetup") -> bool:
        """Whether a shoe that began under the other can go on, and be graded, under this."""
        fixed = ("count", "bets", "computers", "indices")
        return all(getattr(self, name) == getattr(other, name) for name in fixed)


class Answer(NamedTuple):
    round: str
    """The round after which the count was asked."""
    said: float


@dataclass(frozen=True)
class PracticeState:
    """A practice table's set-up, and how far its shoe has come. None of it is secret."""

    setup: PracticeSetup
    answers: tuple[Answer, ...] = ()
    is_asking: bool = False
    is_over: bool = False
    """Whether the shoe has dealt its last round, and is still to be graded."""

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "PracticeState":
        setup = PracticeSetup.from_json(stored["setup"])
        answers = tuple(Answer(*each) for each in stored["answers"])
        return cls(setup, answers, stored["is_asking"], stored["is_over"])

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    def answer_after(self, round_id: str) -> float | None:
        return dict(self.answers).get(round_id)


class Score(NamedTuple):
    right: int
    asked: int

    @property
    def share(self) -> float:
        return self.right / self.asked if self.asked else 0

    def beats(self, other: "Score") -> bool:
        """Of two equal shares, the one with more right is the better."""
        return (self.share, self.right) > (other.share, other.right)


def _scores_in(stored: dict[str, list[int]]) -> dict[str, Score]:
    return {part: Score(*stored.get(part, (0, 0))) for part in PARTS}


class Practice(models.Model):
    """How a player last set up the practice table, and their personal bests there."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="practice")
    stored_setup = models.JSONField()
    stored_bests = models.JSONField(default=dict, help_text="Of shoes that were dealt to the end.")

    def __str__(self) -> str:
        return f"The practice of {self.player}"

    @property
    def setup(self) -> PracticeSetup:
        return PracticeSetup.from_json(self.stored_setup)

    @property
    def bests(self) -> dict[str, Score]:
        return _scores_in(self.stored_bests)


class PracticeShoe(models.Model):
    """A graded shoe. Its report is worked out again from these and its rounds."""

    practice = models.ForeignKey(Practice, models.CASCADE, related_name="shoes")
    shoe = models.OneToOneField("Shoe", models.CASCADE, related_name="+")
    stored_state = models.JSONField()
    stored_scores = models.JSONField(help_text="For each part, how many were right and asked.")
    is_whole = models.BooleanField(help_text="It was dealt to the end.")
    spread_earned = models.BigIntegerField(help_text="Estimated, in cents.")
    graded_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Practice shoe {self.shoe_id}"

    def get_absolute_url(self) -> str:
        return reverse("practice_report", args=[self.shoe_id])

    @property
    def state(self) -> PracticeState:
        return PracticeState.from_json(self.stored_state)

    @property
    def scores(self) -> dict[str, Score]:
        return _scores_in(self.stored_scores)
