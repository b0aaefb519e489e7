from django.db import models
from django.utils import timezone

from .ids import new_seed


class Receipt(models.Model):
    """Says that something has been done, so that a second request does not do it again."""

    key = models.CharField(
        primary_key=True, max_length=64, help_text="A keyed digest of what was asked."
    )
    salt = models.CharField(max_length=64, default=new_seed)
    outcome = models.JSONField(null=True, help_text="Empty while the work is under way.")
    made_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Receipt {self.key[:8]}"
