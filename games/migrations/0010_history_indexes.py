import django.db.models.deletion
import django.db.models.expressions
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_fill_history_columns"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="bet",
            name="bet_unreviewed",
        ),
        migrations.AlterField(
            model_name="hand",
            name="casino",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="games.casino",
            ),
        ),
        migrations.AlterField(
            model_name="hand",
            name="dealt_at",
            field=models.DateTimeField(),
        ),
        migrations.AlterField(
            model_name="hand",
            name="player",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="hand",
            name="round",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="games.round",
            ),
        ),
        migrations.AddIndex(
            model_name="bet",
            index=models.Index(
                condition=models.Q(("expected", None), ("round__isnull", False)),
                fields=["player", "round"],
                name="bet_unreviewed",
            ),
        ),
        migrations.AddIndex(
            model_name="bet",
            index=models.Index(
                condition=models.Q(("carried_to__isnull", False)),
                fields=["player", "carried_to", "played_at"],
                name="bet_carried",
            ),
        ),
        migrations.AddIndex(
            model_name="bet",
            index=models.Index(
                models.F("player"),
                models.OrderBy(
                    django.db.models.expressions.CombinedExpression(
                        models.F("worst"), "*", models.F("amount")
                    ),
                    descending=True,
                ),
                models.OrderBy(models.F("worst"), descending=True),
                models.F("played_at"),
                models.F("casino"),
                condition=models.Q(("worst__gt", 0)),
                name="bet_by_cost",
            ),
        ),
        migrations.AddIndex(
            model_name="hand",
            index=models.Index(
                condition=models.Q(("outcome", ""), _negated=True),
                fields=["outcome", "dealt_at", "round"],
                name="hand_by_outcome",
            ),
        ),
        migrations.AddIndex(
            model_name="hand",
            index=models.Index(
                condition=models.Q(("outcome", ""), _negated=True),
                fields=["outcome", "casino", "dealt_at", "round"],
                name="hand_by_casino",
            ),
        ),
        migrations.AddIndex(
            model_name="hand",
            index=models.Index(
                condition=models.Q(("outcome", ""), _negated=True),
                fields=["outcome", "player", "dealt_at", "round"],
                name="hand_by_player",
            ),
        ),
        migrations.AddIndex(
            model_name="hand",
            index=models.Index(
                condition=models.Q(("outcome", ""), _negated=True),
                fields=["outcome", "player", "casino", "dealt_at", "round"],
                name="hand_by_player_and_casino",
            ),
        ),
    ]
