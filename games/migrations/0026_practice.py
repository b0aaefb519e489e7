import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0025_drill_runs"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="stored_practice",
            field=models.JSONField(help_text="Set only at an open practice table.", null=True),
        ),
        migrations.CreateModel(
            name="Practice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stored_setup", models.JSONField()),
                (
                    "stored_bests",
                    models.JSONField(
                        default=dict, help_text="Of shoes that were dealt to the end."
                    ),
                ),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="practice",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PracticeShoe",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stored_state", models.JSONField()),
                (
                    "stored_scores",
                    models.JSONField(help_text="For each part, how many were right and asked."),
                ),
                ("is_whole", models.BooleanField(help_text="It was dealt to the end.")),
                ("spread_earned", models.BigIntegerField(help_text="Estimated, in cents.")),
                ("graded_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "practice",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="shoes",
                        to="games.practice",
                    ),
                ),
                (
                    "shoe",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.shoe",
                    ),
                ),
            ],
        ),
    ]
