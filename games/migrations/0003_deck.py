import django.utils.timezone
from django.db import migrations, models

import games.models.ids


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_casinos"),
    ]

    operations = [
        migrations.CreateModel(
            name="Deck",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.ids.new_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("deck_count", models.PositiveSmallIntegerField()),
                (
                    "undrawn",
                    models.TextField(
                        blank=True, help_text="Cards between spaces, the top one first."
                    ),
                ),
                ("used_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
    ]
