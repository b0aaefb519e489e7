import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_rules_version"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="casino",
            options={"ordering": ["is_real_world", "min_bet", "pk"]},
        ),
        migrations.AddField(
            model_name="casino",
            name="is_real_world",
            field=models.BooleanField(
                default=False,
                help_text="The lobby shows these casinos apart.",
                verbose_name="real-world rules",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="custom_max_bet",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="custom_min_bet",
            field=models.PositiveBigIntegerField(
                help_text="Empty where the casino's limits apply.", null=True
            ),
        ),
        migrations.CreateModel(
            name="MyGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "custom_rules",
                    models.JSONField(help_text="Empty where the casino's rules apply.", null=True),
                ),
                (
                    "custom_min_bet",
                    models.PositiveBigIntegerField(
                        help_text="Empty where the casino's limits apply.", null=True
                    ),
                ),
                ("custom_max_bet", models.PositiveBigIntegerField(null=True)),
                (
                    "casino",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to="games.casino"
                    ),
                ),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="my_game",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
