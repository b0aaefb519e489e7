"""A match *ends* when play stops, and is *finished* once every hand is settled and graded.

Each step between the two is a short transaction that is safe to repeat. So moves go on meanwhile,
and whoever comes next completes what a crash cut short.
"""

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.models import Bet, Match, Player, Table
from games.models.table import MAX_IDLE
from games.selectors.matches.entrants import Selection, leaders
from games.selectors.matches.standings import MatchView, read_match
from games.services import coach
from games.services.table import play
from games.services.table.locking import lock_table
from games.services.tidying import BATCH
from games.services.transactions import writing

from .locking import check_is_host, lock_match

# A look at a match completes this many rounds at most. The server's own thread does the rest.
ROUNDS_FOR_A_LOOK = 20


def current_match(
    match_id: str, viewer: Player | None, *, listed: Selection = leaders
) -> MatchView:
    """The public view, once an end that is due has been carried out."""
    view = read_match(match_id, viewer, listed=listed)
    if not view.is_ending:
        return view
    _wind_up(match_id, most_rounds=ROUNDS_FOR_A_LOOK)
    return read_match(match_id, viewer, listed=listed)


def finish(match_id: str, host: Player) -> None:
    """The host ends the match. Doing so again changes nothing."""
    check_is_host(Match.objects.get(pk=match_id), host)
    _end(match_id, by=host)
    _wind_up(match_id)


def finish_ended_matches() -> None:
    has_ended = Q(ends_at__lte=timezone.now()) | Q(ended_at__isnull=False)
    due = Match.objects.filter(has_ended, finished_at=None)
    for match_id in list(due.values_list("pk", flat=True)):
        _wind_up(match_id)


def end_unstarted_matches() -> None:
    now = timezone.now()
    unstarted = Match.objects.filter(finished_at=None, ended_at=None, started_at=None)
    with writing():
        unstarted.filter(opened_at__lt=now - MAX_IDLE).update(ended_at=now)


def _end(match_id: str, by: Player | None = None) -> None:
    with writing():
        # A table match's last move ends it too, and takes these two locks in this order.
        shared_table = Table.objects.filter(match=match_id, match__format=Match.Format.TABLE)
        for table_id in shared_table.values_list("pk", flat=True):
            lock_table(table_id)
        match = lock_match(match_id)
        if match.ended_at:
            return
        now = timezone.now()
        if by and match.started_at and not match.has_ended(now):
            _unrank_if_others_are_cut_short(match, by)
        match.ended_at = min(now, match.ends_at or now)
        match.save(update_fields=["ended_at"])


def _unrank_if_others_are_cut_short(match: Match, host: Player) -> None:
    if match.entrants.exclude(player=host).filter(rounds__lt=match.rounds).exists():
        match.entrants.filter(player=host).update(is_ranked=False)


def _wind_up(match_id: str, most_rounds: int | None = None) -> None:
    match = Match.objects.get(pk=match_id)
    if match.ended_at is None:
        _end(match_id)
    _close_tables(match)
    unfinished = _ungraded_bets(match).values_list("table", "round", "net")
    for table_id, round_id, net in list(unfinished[:most_rounds]):
        if net is None:
            play.play_overdue(table_id)
        coach.grade_stored_round(round_id)
    with writing():
        if not _ungraded_bets(match).exists():
            Match.objects.filter(pk=match_id, finished_at=None).update(finished_at=timezone.now())


def _close_tables(match: Match) -> None:
    """Closing a table waits for any move in progress there, so no deal can come after it."""
    open_tables = match.tables.filter(closed_at=None)
    table_ids = list(open_tables.order_by("pk").values_list("pk", flat=True))
    if not match.is_duplicate:
        for table_id in table_ids:
            play.play_overdue(table_id)  # It also returns the bets that are waiting.
        return
    for first in range(0, len(table_ids), BATCH):
        batch = Table.objects.filter(pk__in=table_ids[first : first + BATCH], closed_at=None)
        with writing():
            # In the order of their keys, because two requests may be doing this together.
            list(batch.select_for_update().order_by("pk").values_list("pk"))
            batch.update(closed_at=timezone.now(), version=F("version") + 1)


def _ungraded_bets(match: Match) -> QuerySet[Bet]:
    """A bet is graded only once it is settled, so these include the hands that are open."""
    ungraded = Bet.objects.filter(player=None, expected_net=None, round__isnull=False)
    return ungraded.filter(table__match=match).order_by()
