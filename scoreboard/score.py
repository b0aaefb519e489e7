"""A caller's score: hands played here, plus results posted."""

from django.db.models import F

from games.models import Player, Totals
from games.models.totals import EVERY_CASINO, Span
from games.services.transactions import writing

from .models import PostedScore

COLUMNS = {"player": "wins", "dealer": "losses", "push": "pushes"}
RESULTS = tuple(COLUMNS)


def read_score(player: Player | None) -> dict[str, int]:
    """With no player, the tally that callers without credentials share."""
    tallies = list(PostedScore.objects.filter(player=player).values(*COLUMNS.values()))
    if player:
        played = Totals.objects.filter(player=player, casino=EVERY_CASINO, span=Span.ALL)
        tallies += played.values_list("figures", flat=True)
    return {result: sum(each.get(name, 0) for each in tallies) for result, name in COLUMNS.items()}


def post_result(player: Player | None, result: str) -> dict[str, int]:
    column = COLUMNS[result]
    with writing():
        posted, _ = PostedScore.objects.get_or_create(player=player)
        PostedScore.objects.filter(pk=posted.pk).update(**{column: F(column) + 1})
        return read_score(player)
