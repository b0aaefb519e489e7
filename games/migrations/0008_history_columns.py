"""Adds the columns that the history's indexes need. The next migration fills them."""

from typing import Any

from django.conf import settings
from django.db import migrations, models


def copied_key(model: str) -> Any:
    return models.ForeignKey(
        model, models.DO_NOTHING, null=True, related_name="+", db_index=False, db_constraint=False
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0007_receipts")]

    operations = [
        migrations.AddField(
            "bet",
            "carried_to",
            models.DateTimeField(
                null=True, help_text="When it was settled, if not in the quarter hour of its deal."
            ),
        ),
        migrations.AddField("hand", "round", copied_key("games.round")),
        migrations.AddField("hand", "player", copied_key(settings.AUTH_USER_MODEL)),
        migrations.AddField("hand", "casino", copied_key("games.casino")),
        migrations.AddField("hand", "dealt_at", models.DateTimeField(null=True)),
    ]
