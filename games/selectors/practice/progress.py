"""A player's practice table, and the shoes that it has graded."""

from django.db.models import QuerySet

from games.models import Player, Practice, PracticeShoe, Table


def practice_of(player: Player | None) -> Practice | None:
    return Practice.objects.filter(player=player).first() if player else None


def practice_table_of(player: Player | None) -> Table | None:
    if player is None:
        return None
    tables = Table.objects.filter(seats__player=player, stored_practice__isnull=False)
    return tables.select_related("casino").first()


def graded_shoes(player: Player | None) -> QuerySet[PracticeShoe]:
    """The oldest first."""
    if player is None:
        return PracticeShoe.objects.none()
    return PracticeShoe.objects.filter(practice__player=player).order_by("pk")
