"""Stands alone, because PostgreSQL cannot alter a table in the transaction that updated it."""

from datetime import datetime

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery

BATCH = 2000


def copy_to_hands(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    hands = apps.get_model("games", "Hand").objects.using(schema_editor.connection.alias)
    bet = apps.get_model("games", "Bet").objects.filter(pk=OuterRef("bet")).order_by()
    hands.update(
        round=Subquery(bet.values("round")),
        player=Subquery(bet.values("player")),
        casino=Subquery(bet.values("casino")),
        dealt_at=Subquery(bet.values("round__dealt_at")),
    )


def mark_carried_bets(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    settled = apps.get_model("games", "Round").objects.using(database).exclude(settled_at=None)
    times = settled.values_list("pk", "dealt_at", "settled_at").iterator(BATCH)
    carried = [
        (round_id, settled_at)
        for round_id, dealt_at, settled_at in times
        if quarter_of(dealt_at) != quarter_of(settled_at)
    ]
    reviewed = apps.get_model("games", "Bet").objects.using(database).exclude(expected=None)
    for round_id, settled_at in carried:
        reviewed.filter(round=round_id).update(carried_to=settled_at)


def quarter_of(moment: datetime) -> datetime:
    return moment.replace(minute=moment.minute // 15 * 15, second=0, microsecond=0)


class Migration(migrations.Migration):
    dependencies = [("games", "0008_history_columns")]

    operations = [
        migrations.RunPython(copy_to_hands, migrations.RunPython.noop),
        migrations.RunPython(mark_carried_bets, migrations.RunPython.noop),
    ]
