from django.conf import settings
from django.db import models

from games.names.likeness import letters_alike

from .ids import digest


def spelling_digest(name: str) -> str:
    return digest(name.lower())


def likeness_digest(name: str) -> str:
    """A name of pictures alone has no letters, and is like only itself."""
    return digest(letters_alike(name) or name)


class FormerName(models.Model):
    """A name that staff replaced. Only digests are kept, so no page can show it again."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="former_names"
    )
    was_username = models.BooleanField(help_text="Otherwise it was a nickname.")
    spelling = models.CharField(max_length=64, db_index=True)
    likeness = models.CharField(max_length=64, db_index=True)

    def __str__(self) -> str:
        return "A former username" if self.was_username else "A former nickname"
