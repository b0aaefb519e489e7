from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, StepValueValidator
from django.db import models

from games.engine.bet_limits import BetLimits
from games.engine.errors import Invalid
from games.engine.money import DOLLAR, MAX_AMOUNT
from games.engine.rules import MAX_SEATS, Rules
from games.engine.shoe import check_shoe_fits

WHOLE_DOLLARS = [
    StepValueValidator(DOLLAR, "Limits are whole dollars."),
    MaxValueValidator(MAX_AMOUNT),
]


def validate_rules(changes: object) -> None:
    try:
        check_shoe_fits(Rules.parse(changes), MAX_SEATS)
    except Invalid as error:
        raise ValidationError(str(error)) from None


class Casino(models.Model):
    class Felt(models.TextChoices):
        GREEN = "green"
        BLUE = "blue"
        TEAL = "teal"
        WINE = "wine"
        VIOLET = "violet"

    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=40)
    tagline = models.CharField(max_length=120, blank=True)
    felt = models.CharField(max_length=10, choices=Felt, default=Felt.GREEN)
    is_real_world = models.BooleanField(
        "real-world rules", default=False, help_text="The lobby shows these casinos apart."
    )
    min_bet = models.PositiveBigIntegerField(validators=WHOLE_DOLLARS)
    max_bet = models.PositiveBigIntegerField(null=True, blank=True, validators=WHOLE_DOLLARS)
    rules = models.JSONField(
        default=dict,
        blank=True,
        validators=[validate_rules],
        help_text="The rules that differ from the defaults. A change applies from the next deal.",
    )

    class Meta:
        ordering = ["is_real_world", "min_bet", "pk"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(max_bet=None) | models.Q(max_bet__gte=models.F("min_bet")),
                name="casino_limits_in_order",
                violation_error_message="The maximum bet cannot be below the minimum.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def limits(self) -> BetLimits:
        return BetLimits(self.min_bet, self.max_bet)

    @property
    def has_stakes(self) -> bool:
        return self.limits.has_stakes

    @property
    def house_rules(self) -> Rules:
        return Rules.parse(self.rules)
