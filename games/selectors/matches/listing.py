"""The matches that a player hosts or has entered."""

from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Exists, OuterRef, QuerySet

from games.models import Entrant, Game, Match, Player, Seat

LISTED_MATCHES = 50


@dataclass(frozen=True)
class ListedMatch:
    id: str
    format: str
    state: str
    was_started: bool
    day: date | None
    game: Game
    rounds: int
    opened_at: datetime
    is_host: bool
    rounds_played: int | None
    """None for a host who does not play."""
    table: str | None
    """The player's own, once the match has started."""
    is_seated: bool
    """Staff may have closed the player's table, or barred them."""

    @property
    def has_rounds_to_play(self) -> bool:
        is_running = self.state == Match.State.RUNNING
        return is_running and self.is_seated and (self.rounds_played or 0) < self.rounds


def hosted_or_entered(player: Player | None) -> QuerySet[Match]:
    """Newest first."""
    if player is None:
        return Match.objects.none()
    keys = player.entrants.values("match").union(player.hosted_matches.values("pk"))
    return Match.objects.filter(pk__in=keys).select_related("casino").order_by("-opened_at", "-pk")


def matches_of(player: Player | None, most: int = LISTED_MATCHES) -> list[ListedMatch]:
    """Newest first, in two queries."""
    return listed(list(hosted_or_entered(player)[:most]), player)


def matches_under_way(player: Player | None) -> list[ListedMatch]:
    """The hosted matches that still wait for this player, to play or as their host."""
    unfinished = hosted_or_entered(player).filter(ended_at=None, day=None)
    return [
        match
        for match in listed(list(unfinished[:LISTED_MATCHES]), player)
        if match.is_host or match.has_rounds_to_play or not match.was_started
    ]


def listed(matches: list[Match], player: Player | None) -> list[ListedMatch]:
    own = Entrant.objects.filter(player=player, match__in=matches)
    seats = Seat.objects.filter(wallet=OuterRef("wallet"))
    entries = {entry.match_id: entry for entry in own.annotate(is_seated=Exists(seats))}
    listing = []
    for match in matches:
        entry = entries.get(match.pk)
        is_seated = entry is not None and entry.is_seated
        listing.append(_listed_match(match, entry, player, is_seated=is_seated))
    return listing


def _listed_match(
    match: Match, entry: Entrant | None, player: Player | None, *, is_seated: bool
) -> ListedMatch:
    return ListedMatch(
        id=match.pk,
        format=match.format,
        state=match.state,
        was_started=match.started_at is not None,
        day=match.day,
        game=match.game,
        rounds=match.rounds,
        opened_at=match.opened_at,
        is_host=match.is_hosted_by(player),
        rounds_played=entry.rounds if entry else None,
        table=entry.table_id if entry and match.started_at else None,
        is_seated=is_seated,
    )
