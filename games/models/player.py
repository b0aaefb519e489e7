from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

from games.names import reserved
from games.names.likeness import ASCII_LOOK_ALIKES, letters_alike
from games.names.spelling import MAX_CODE_POINTS
from games.strategy.counting import HI_LO, SYSTEM_CHOICES, SYSTEMS, System

from .former_name import likeness_digest, spelling_digest

USERNAME_RULE = "3 to 20 letters (A to Z), digits or underscores."
PASSES_FOR_A_PLAYER = "That name is another player’s, or looks too much like it. Choose another."
WITHDRAWN = "Staff have withdrawn that name, or one too like it. Choose another."
MAX_BAR_REASON = 200


def _username_likeness() -> models.Func:
    """`letters_alike` in SQL, which is this short because usernames are ASCII.

    The characters are written into it, because SQLite would not match parameters to the index.
    """
    sql = "LOWER(%(expressions)s)"
    for old, new in ({"_": "", "-": ""} | ASCII_LOOK_ALIKES).items():
        sql = f"REPLACE({sql}, '{old}', '{new}')"
    return models.Func("username", template=sql, output_field=models.TextField())


class PlayerManager(BaseUserManager["Player"]):
    def named(self, username: str) -> "models.QuerySet[Player]":
        # Lower() rather than iexact, so that the unique index serves the look-up.
        return self.alias(lower=Lower("username")).filter(lower=username.lower())

    def named_like(self, name: str) -> "models.QuerySet[Player]":
        return self.alias(likeness=_username_likeness()).filter(likeness=letters_alike(name))

    def signing_in_as(self, username: str) -> "Player | None":
        """A username that staff replaced still signs its owner in, who may know no other."""
        renamed = self.filter(
            former_names__was_username=True, former_names__spelling=spelling_digest(username)
        )
        return self.named(username).first() or renamed.first()

    def objection_to_name(
        self, name: str, taker: "Player | None" = None, *, for_staff: bool = False
    ) -> str | None:
        """Why it cannot be newly taken, as a username or a nickname. Anyone may use their own."""
        if taker and name.lower() == taker.username.lower():
            return None
        objection = reserved.objection_to_reserved(name)
        if objection and not (for_staff and objection == reserved.STAFF):
            return objection
        if self._is_withdrawn(name, taker):
            return WITHDRAWN
        others = self.named_like(name).exclude(pk=taker.pk) if taker else self.named_like(name)
        # A name of pictures alone has no letters, and neither has the username "___".
        return PASSES_FOR_A_PLAYER if letters_alike(name) and others.exists() else None

    def _is_withdrawn(self, name: str, taker: "Player | None") -> bool:
        """Many people share a nickname, so one is withdrawn only from the player who had it."""
        applies = models.Q(former_names__was_username=True)
        if taker:
            applies |= models.Q(pk=taker.pk)
        return self.filter(applies, former_names__likeness=likeness_digest(name)).exists()

    def get_by_natural_key(self, username: str | None) -> "Player":
        player = self.signing_in_as(username or "")
        if player is None:
            raise self.model.DoesNotExist
        return player

    def create_superuser(
        self, username: str, password: str | None = None, **extra: Any
    ) -> "Player":
        objection = self.objection_to_name(username, for_staff=True)
        if objection:
            raise ValidationError(objection)
        player = self.model(username=username, is_staff=True, is_superuser=True, **extra)
        player.set_password(password)
        player.save(using=self._db)
        return player


class Player(AbstractBaseUser, PermissionsMixin):
    """Anyone who plays. A guest is a player without a password, and signing up names the row."""

    class Coach(models.TextChoices):
        OFF = "off"
        AFTER = "after", "After each move"
        BEFORE = "before", "Before each move"

    username = models.CharField(
        max_length=20,
        unique=True,
        help_text=USERNAME_RULE,
        validators=[
            RegexValidator(r"\A[A-Za-z0-9_]{3,20}\Z", f"A username is {USERNAME_RULE}"),
            RegexValidator(
                r"(?i)\A_*(guest|deleted)",
                "A username cannot begin with “guest” or “deleted”.",
                inverse_match=True,
            ),
        ],
    )
    nickname = models.CharField(max_length=MAX_CODE_POINTS, blank=True, db_default="", default="")
    is_guest = models.BooleanField("guest", default=False)
    is_staff = models.BooleanField("staff", default=False, help_text="May open the admin.")
    is_active = models.BooleanField("active", default=True, help_text="May sign in and play.")
    date_joined = models.DateTimeField(default=timezone.now)
    recovery_digest = models.CharField(max_length=64, blank=True, editable=False)
    coach = models.CharField(max_length=6, choices=Coach, default=Coach.AFTER)
    shows_count = models.BooleanField(default=False)
    count_system = models.CharField(
        max_length=12, choices=SYSTEM_CHOICES, db_default=HI_LO.key, default=HI_LO.key
    )
    is_ranked = models.BooleanField("on the leaderboards", default=True)
    # These are in the player's own row, which a move has already read.
    barred_until = models.DateTimeField(null=True, editable=False)
    bar_reason = models.CharField(
        max_length=MAX_BAR_REASON, blank=True, db_default="", default="", editable=False
    )

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    class Meta:
        permissions = [("bar_player", "Can rename and bar a player, and lift a bar")]
        indexes = [models.Index(_username_likeness(), name="username_likeness")]
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_unique_in_any_case",
                violation_error_message="That username is taken.",
            )
        ]

    @property
    def shown_name(self) -> str:
        return self.nickname or self.username

    @property
    def system(self) -> System:
        return SYSTEMS[self.count_system]

    @property
    def is_barred(self) -> bool:
        return self.barred_until is not None and timezone.now() < self.barred_until
