from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0014_wallets_apart")]

    operations = [
        migrations.AddField(
            "round",
            "rules_version",
            models.PositiveSmallIntegerField(
                default=1, help_text="What the rules meant when it was dealt."
            ),
        ),
        migrations.AlterField(
            "totals", "figures", models.JSONField(help_text="What `Figures.as_json` gives.")
        ),
    ]
