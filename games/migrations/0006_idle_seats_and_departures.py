import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_recount_skill"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="idle_since",
            field=models.DateTimeField(
                default=django.utils.timezone.now, help_text="Sitting down, or a bet."
            ),
        ),
        migrations.CreateModel(
            name="Departure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("left", "Left"),
                            ("idle", "Too many idle rounds"),
                            ("replaced", "A newcomer took the seat"),
                            ("closed", "The table was idle for too long"),
                        ],
                        max_length=10,
                    ),
                ),
                ("left_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "bet",
                    models.ForeignKey(
                        help_text="One whose end they missed.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.bet",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="departures",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="departures",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.F("table"), models.F("player"), name="one_departure"
                    )
                ],
            },
        ),
    ]
