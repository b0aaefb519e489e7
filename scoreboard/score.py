"""A caller's score: hands played here, plus results posted."""

from django.db.models import F

from games.models import Player, Totals
from games.models.rows import Query
from games.models.totals import EVERY_CASINO, Span
from games.services.transactions import writing

from .models import PostedScore

COLUMNS = {"player": "wins", "dealer": "losses", "push": "pushes"}
RESULTS = tuple(COLUMNS)

_PUBLIC = Query(lambda: PostedScore.objects.filter(player=None))
_POSTED = Query(lambda key: PostedScore.objects.filter(player=key), 1)
_PLAYED = Query(
    lambda key, casino, span: (
        Totals.objects.filter(player=key).filter(casino=casino).filter(span=span).only("figures")
    ),
    *(1, 2, "a"),
)


def read_score(player: Player | None) -> dict[str, int]:
    """With no player, the tally that callers without credentials share."""
    tallies = [vars(row) for row in (_POSTED(player.pk) if player else _PUBLIC())]
    if player:
        tallies += [row.figures for row in _PLAYED(player.pk, EVERY_CASINO, Span.ALL)]
    return {result: sum(each.get(name, 0) for each in tallies) for result, name in COLUMNS.items()}


def post_result(player: Player | None, result: str) -> dict[str, int]:
    column = COLUMNS[result]
    with writing():
        posted, _ = PostedScore.objects.get_or_create(player=player)
        PostedScore.objects.filter(pk=posted.pk).update(**{column: F(column) + 1})
        return read_score(player)
