from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_deck_options"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="seat",
            name="hinted_move",
        ),
        migrations.AddField(
            model_name="bet",
            name="hinted",
            field=models.BooleanField(default=False, help_text="Hints were on when it was dealt."),
        ),
        migrations.AddField(
            model_name="bet",
            name="placed_by_bot",
            field=models.BooleanField(default=False, help_text="Chooses the board it counts on."),
        ),
        migrations.AlterField(
            model_name="standing",
            name="decisions",
            field=models.PositiveIntegerField(default=0, help_text="In rounds without hints."),
        ),
    ]
