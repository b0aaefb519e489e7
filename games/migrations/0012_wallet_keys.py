"""A wallet's key was its player's. Each is copied to a table with keys of its own."""

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0011_plain_names")]

    operations = [
        migrations.CreateModel(
            "KeyedWallet",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="wallets"
                    ),
                ),
                ("balance", models.BigIntegerField(default=0)),
                ("opening_balance", models.PositiveBigIntegerField(default=500000)),
                (
                    "is_topped_up",
                    models.BooleanField(default=True, help_text="Refilled when it runs out."),
                ),
                (
                    "is_counted",
                    models.BooleanField(
                        default=True,
                        help_text="Its play is in its owner's history, totals and standings.",
                    ),
                ),
            ],
        ),
        *[
            migrations.AddField(
                model,
                "wallet",
                models.ForeignKey(
                    "games.keyedwallet", models.PROTECT, null=True, related_name="+", db_index=False
                ),
            )
            for model in ("seat", "bet", "ledgerentry")
        ],
    ]
