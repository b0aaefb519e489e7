"""A caller's score: hands played here, plus results posted."""

from django.db.models import F

from games.models import Player, Tally
from games.services.transactions import writing

from .models import PostedScore

RESULTS = tuple(Tally.COLUMNS)
COLUMNS = tuple(Tally.COLUMNS.values())


def read_score(player: Player | None) -> dict[str, int]:
    """With no player, the tally that callers without credentials share."""
    rows = list(PostedScore.objects.filter(player=player).values_list(*COLUMNS))
    if player:
        rows += Tally.objects.filter(pk=player.pk).values_list(*COLUMNS)
    return {result: sum(row[index] for row in rows) for index, result in enumerate(RESULTS)}


def post_result(player: Player | None, result: str) -> dict[str, int]:
    column = Tally.COLUMNS[result]
    with writing():
        posted, _ = PostedScore.objects.get_or_create(player=player)
        PostedScore.objects.filter(pk=posted.pk).update(**{column: F(column) + 1})
        return read_score(player)
