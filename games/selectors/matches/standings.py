"""A match and its standings, read from the entrants' running results."""

from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Count, Max, Q, Sum
from django.utils import timezone

from games.engine.rules import MAX_SEATS
from games.models import Entrant, FormerName, Game, Match, Player, Seat
from games.models.match import MAX_DUPLICATE_ENTRANTS
from games.selectors.match_state import ranks_of_entrants
from games.selectors.public.labels import labels_of
from games.selectors.snapshot import snapshot

from .entrants import Selection, leaders

UNNAMED = "Anonymous"


@dataclass(frozen=True)
class StandingView:
    number: int
    """Tells entrants apart within the match. At a table it is the seat's."""
    rank: int | None
    """Within its kind, people or bots. None for a host who ended the match early."""
    name: str | None
    """None for an entrant whom the daily does not name."""
    nickname: str | None
    label: str
    """What pages call the entrant. No other name in the list looks like it."""
    bot: bool
    is_computer: bool
    is_host: bool
    is_you: bool
    rounds: int
    net: int
    stack: int
    given_up: float


@dataclass(frozen=True)
class EntryView:
    table: str | None
    """None until the start."""
    standing: StandingView
    done: bool
    """Whether the entrant has nothing left to play."""
    rivals: int
    """How many are ranked in the entrant's kind, they among them."""


@dataclass(frozen=True)
class MatchView:
    id: str
    format: str
    state: str
    was_started: bool
    """A match that is called off is finished without it."""
    is_ending: bool
    """Play has stopped, and the last hands are still being settled or graded."""
    day: date | None
    code: str | None
    game: Game
    rounds: int
    chips: int
    hours: float | None
    ends_at: datetime | None
    commitment: str | None
    server_seed: str | None
    table: str | None
    """A table match's, where anyone may watch."""
    is_host: bool
    may_join: bool
    entrants: int
    entrants_done: int
    standings: list[StandingView]
    you: EntryView | None
    rematch: str | None
    version: str
    """What `match_version` gave when this was read."""

    @property
    def is_daily(self) -> bool:
        return self.day is not None

    @property
    def is_duplicate(self) -> bool:
        return self.format == Match.Format.DUPLICATE

    @property
    def has_ended(self) -> bool:
        return self.is_ending or self.state == Match.State.FINISHED

    @property
    def table_to_play_at(self) -> str | None:
        """The viewer's own, while they have rounds to play."""
        return self.you.table if self.you and not self.you.done else None


def read_match(match_id: str, viewer: Player | None, *, listed: Selection = leaders) -> MatchView:
    """The standings hold the entrants that `listed` gives, and the viewer."""
    with snapshot():
        match = Match.objects.select_related("casino", "rematch").get(pk=match_id)
        own = match.entrants.filter(player=viewer).first() if viewer else None
        standings = standings_of(match, viewer, own, listed)
        counts = _counts(match)
        has_ended = match.has_ended(timezone.now())
        shared_table = None if match.is_duplicate else match.tables.only("match").first()
        return MatchView(
            id=match.pk,
            format=match.format,
            state=match.state,
            was_started=match.started_at is not None,
            is_ending=has_ended and match.finished_at is None,
            day=match.day,
            code=match.code,
            game=match.game,
            rounds=match.rounds,
            chips=match.chips,
            hours=None if match.duration is None else match.duration.total_seconds() / 3600,
            ends_at=match.ends_at,
            commitment=match.commitment,
            server_seed=match.shown_seed,
            table=shared_table.pk if shared_table else None,
            is_host=match.is_hosted_by(viewer),
            may_join=own is None and not has_ended and _has_room(match, counts["all"]),
            entrants=counts["all"],
            entrants_done=counts["done"],
            standings=standings,
            you=_entry_view(match, own, standings, has_ended=has_ended) if own else None,
            rematch=match.rematch.pk if hasattr(match, "rematch") else None,
            version=_version(match, counts, has_ended=has_ended),
        )


def match_version(match_id: str) -> str:
    """Changes when the state, the entrants or their results do. It reads no entrant's name.

    It also changes when staff replace anyone's name, which must not stay on a projector.
    """
    with snapshot():
        match = Match.objects.select_related("rematch").get(pk=match_id)
        return _version(match, _counts(match), has_ended=match.has_ended(timezone.now()))


def state_in(version: str) -> str:
    return version.partition("-")[0]


def _counts(match: Match) -> dict[str, int]:
    return match.entrants.aggregate(
        all=Count("rounds"),
        done=Count("rounds", filter=Q(rounds=match.rounds)),
        newest=Max("pk", default=0),
        rounds_played=Sum("rounds", default=0),
        given_up=Sum("parts_given_up", default=0),
    )


def _version(match: Match, counts: dict[str, int], *, has_ended: bool) -> str:
    last_withdrawn_name = FormerName.objects.aggregate(last=Max("pk", default=0))["last"]
    stage = [match.state, has_ended, hasattr(match, "rematch")]
    return "-".join(str(part) for part in [*stage, *counts.values(), last_withdrawn_name])


def standings_of(
    match: Match, viewer: Player | None, own: Entrant | None = None, listed: Selection = leaders
) -> list[StandingView]:
    entrants = listed(match)
    ranks = ranks_of_entrants(match, entrants)
    if own and own.pk not in ranks:
        entrants.append(own)
        ranks[own.pk] = _rank_far_down(match, own)
    entrants.sort(key=lambda each: not each.is_ranked)
    labels = labels_of(each for each in entrants if _is_named(match, each))
    return [
        _standing_view(match, each, viewer, ranks[each.pk], labels.get(each.pk))
        for each in entrants
    ]


def _rank_far_down(match: Match, entrant: Entrant) -> int | None:
    """Only a duplicate match has a list that is cut short."""
    if not entrant.is_ranked:
        return None
    more_rounds = Q(rounds__gt=entrant.rounds)
    less_given_up = Q(rounds=entrant.rounds, parts_given_up__lt=entrant.parts_given_up)
    rivals = match.entrants.filter(is_bot=entrant.is_bot, is_ranked=True)
    return rivals.filter(more_rounds | less_given_up).count() + 1


def _is_named(match: Match, entrant: Entrant) -> bool:
    player = entrant.player
    if player is None or not match.is_daily:
        return True
    return player.is_active and player.is_ranked and not player.is_guest


def _standing_view(
    match: Match, entrant: Entrant, viewer: Player | None, rank: int | None, label: str | None
) -> StandingView:
    """An entrant without a label is not named."""
    player = entrant.player
    name = player.username if player else "Computer"
    nickname = player.nickname if player else ""
    return StandingView(
        number=entrant.number,
        rank=rank,
        name=name if label else None,
        nickname=nickname if label and nickname else None,
        label=label or UNNAMED,
        bot=entrant.is_bot,
        is_computer=player is None,
        is_host=match.is_hosted_by(player),
        is_you=viewer is not None and entrant.player_id == viewer.pk,
        rounds=entrant.rounds,
        net=entrant.net,
        stack=match.chips + entrant.net,
        given_up=entrant.given_up,
    )


def _entry_view(
    match: Match, own: Entrant, standings: list[StandingView], *, has_ended: bool
) -> EntryView:
    return EntryView(
        table=own.table_id if match.started_at else None,
        standing=next(each for each in standings if each.is_you),
        done=has_ended or own.rounds >= match.rounds or _has_lost_their_seat(own),
        rivals=match.entrants.filter(is_bot=own.is_bot, is_ranked=True).count(),
    )


def _has_lost_their_seat(entrant: Entrant) -> bool:
    """Staff have closed their table, or barred them."""
    seats = Seat.objects.filter(wallet=entrant.wallet_id)
    return entrant.wallet_id is not None and not seats.exists()


def _has_room(match: Match, entrants: int) -> bool:
    if match.is_duplicate:
        return match.is_daily or entrants < MAX_DUPLICATE_ENTRANTS
    return match.started_at is None and entrants < MAX_SEATS
