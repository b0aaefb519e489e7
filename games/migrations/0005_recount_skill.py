"""Recounts the boards: a round counts whole or not at all, in the week of its deal."""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, F, OuterRef

ALL_TIME = datetime(1970, 1, 1, tzinfo=UTC)
ROUNDING = 1e-12
BATCH = 2000
Key = tuple[int, bool, datetime]


def mark_bets(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    bets = apps.get_model("games", "Bet").objects.using(database)
    hinted_actions = apps.get_model("games", "Action").objects.filter(
        round=OuterRef("round"), seat=OuterRef("seat"), hinted=True
    )
    bets.filter(by_bot=True).update(placed_by_bot=True)
    bets.filter(Exists(hinted_actions)).update(hinted=True)
    bets.filter(net=None, round__isnull=False, player__coach="before").update(hinted=True)


def recount(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    standing_model = apps.get_model("games", "Standing")
    standings: dict[Key, Any] = {}

    def standings_of(player: int, by_bot: bool, dealt_at: datetime) -> Iterator[Any]:
        for start in (week_of(dealt_at), ALL_TIME):
            key = (player, by_bot, start)
            if key not in standings:
                standings[key] = standing_model(player_id=player, by_bot=by_bot, start=start)
            yield standings[key]

    bets = apps.get_model("games", "Bet").objects.using(database).order_by()
    counted = bets.filter(round__custom=False, round__settled_at__isnull=False, amount__gt=0)
    whose = ("player", "placed_by_bot", "round__dealt_at")
    for *where, net in counted.values_list(*whose, "net").iterator(BATCH):
        for standing in standings_of(*where):
            standing.rounds += 1
            standing.winnings += net

    graded = counted.filter(hinted=False, expected__isnull=False, round__actions__seat=F("seat"))
    for *where, grade in graded.values_list(*whose, "round__actions__grade").iterator(BATCH):
        if grade:
            for standing in standings_of(*where):
                standing.decisions += 1
                standing.given_up += loss_of(grade)

    standing_model.objects.using(database).all().delete()
    standing_model.objects.using(database).bulk_create(standings.values(), BATCH)


def week_of(moment: datetime) -> datetime:
    day = moment.astimezone(UTC).date()
    return datetime.combine(day - timedelta(day.weekday()), time.min, UTC)


def loss_of(grade: dict[str, Any]) -> float:
    values = grade["values"]
    loss: float = max(values.values()) - grade["share"] * values[grade["chosen"]]
    return loss if loss > ROUNDING else 0.0


class Migration(migrations.Migration):
    dependencies = [("games", "0004_what_a_bet_counts_for")]

    operations = [
        migrations.RunPython(mark_bets, migrations.RunPython.noop),
        migrations.RunPython(recount, migrations.RunPython.noop),
    ]
