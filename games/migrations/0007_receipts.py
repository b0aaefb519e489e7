import django.utils.timezone
from django.db import migrations, models

import games.models.ids


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_idle_seats_and_departures"),
    ]

    operations = [
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "key",
                    models.CharField(
                        help_text="A keyed digest of what was asked.",
                        max_length=64,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("salt", models.CharField(default=games.models.ids.new_seed, max_length=64)),
                (
                    "outcome",
                    models.JSONField(help_text="Empty while the work is under way.", null=True),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("expires_at", models.DateTimeField(db_index=True)),
            ],
        ),
    ]
