from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

USERNAME_RULE = "3 to 20 letters (A to Z), digits or underscores."


class PlayerManager(BaseUserManager["Player"]):
    def named(self, username: str) -> "models.QuerySet[Player]":
        # Lower() rather than iexact, so that the unique index serves the look-up.
        return self.alias(lower=Lower("username")).filter(lower=username.lower())

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()

    def create_superuser(
        self, username: str, password: str | None = None, **extra: Any
    ) -> "Player":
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
    is_guest = models.BooleanField("guest", default=False)
    is_staff = models.BooleanField("staff", default=False, help_text="May open the admin.")
    is_active = models.BooleanField("active", default=True, help_text="May sign in and play.")
    date_joined = models.DateTimeField(default=timezone.now)
    recovery_digest = models.CharField(max_length=64, blank=True, editable=False)
    coach = models.CharField(max_length=6, choices=Coach, default=Coach.AFTER)
    shows_count = models.BooleanField(default=False)
    is_ranked = models.BooleanField("on the leaderboards", default=True)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_unique_in_any_case",
                violation_error_message="That username is taken.",
            )
        ]
