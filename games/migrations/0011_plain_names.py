"""Renames only: no row is rewritten."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def rename_permissions(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Django would add a second set under the new name, and groups would keep the old one."""
    permissions = apps.get_model("auth", "Permission").objects.using(schema_editor.connection.alias)
    for verb in ("add", "change", "delete", "view"):
        old = permissions.filter(content_type__app_label="games", codename=f"{verb}_action")
        old.update(codename=f"{verb}_decision", name=f"Can {verb} decision")


class Migration(migrations.Migration):
    dependencies = [("games", "0010_history_indexes")]

    operations = [
        migrations.RenameModel("Action", "Decision"),
        migrations.AlterField(
            "decision",
            "round",
            models.ForeignKey(
                "games.round", models.PROTECT, related_name="decisions", db_index=False
            ),
        ),
        migrations.RenameField("decision", "spare", "available_funds"),
        migrations.RemoveIndex("bet", "bet_unreviewed"),
        migrations.RenameField("bet", "expected", "expected_net"),
        migrations.RenameField("bet", "decided", "decision_value"),
        migrations.AddIndex(
            "bet",
            models.Index(
                fields=["player", "round"],
                condition=models.Q(expected_net=None, round__isnull=False),
                name="bet_unreviewed",
            ),
        ),
        migrations.RunPython(rename_permissions),
    ]
