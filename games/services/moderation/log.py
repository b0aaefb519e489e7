"""The admin's history of a row."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model

from games.models import Player


def record(staff: Player, row: Model, what_was_done: str) -> None:
    LogEntry.objects.create(
        user=staff,
        content_type=ContentType.objects.get_for_model(row),
        object_id=str(row.pk),
        object_repr=str(row),
        action_flag=CHANGE,
        change_message=what_was_done,
    )


def retitle(player: Player) -> None:
    """Each entry has its own copy of the name of the row that it is about."""
    entries = LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(player), object_id=str(player.pk)
    )
    entries.update(object_repr=str(player))
