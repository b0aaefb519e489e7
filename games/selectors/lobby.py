from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Prefetch, Q, QuerySet
from django.utils import timezone

from games.models import Bet, Casino, Departure, Game, Player, Seat, Table
from games.models.seat import seat_held_for
from games.models.table import MAX_OPEN_TABLES

from .departures import DepartureView, missed_bets
from .matches.daily import DailyCard, read_daily_card
from .matches.listing import ListedMatch, matches_under_way
from .my_game import game_of
from .plans import unindexed
from .wallet import Shortfall, bet_holding_back_top_up, house_wallet_of, shortfall_at, was_topped_up

LISTED_TABLES = 24


@dataclass(frozen=True)
class Lobby:
    balance: int
    topped_up: bool
    top_up_waits_for: Bet | None
    departures: list[DepartureView]
    my_game: Game
    my_game_shortfall: Shortfall | None
    """Why Play would turn the player away."""
    daily: DailyCard
    games: list[Game]
    """Each casino's own."""
    open_bets: list[Bet]
    matches: list[ListedMatch]
    own_tables: list[Table]
    listed_tables: list[Table]

    @property
    def classic(self) -> Casino | None:
        return next((game.casino for game in self.games if not game.limits.has_stakes), None)

    @property
    def house_games(self) -> list[Game]:
        return [game for game in self.games if not game.casino.is_real_world]

    @property
    def real_world_games(self) -> list[Game]:
        return [game for game in self.games if game.casino.is_real_world]


def read_lobby(player: Player | None) -> Lobby:
    wallet = house_wallet_of(player)
    my_game = game_of(player)
    shortfall = shortfall_at(my_game, wallet)
    if shortfall and has_open_solo_round(player, my_game):
        shortfall = None
    return Lobby(
        balance=wallet.balance,
        topped_up=was_topped_up(wallet),
        top_up_waits_for=bet_holding_back_top_up(wallet),
        departures=missed_bets(player) if player else [],
        my_game=my_game,
        my_game_shortfall=shortfall,
        daily=read_daily_card(player),
        games=[Game.at(casino) for casino in Casino.objects.all()],
        open_bets=_open_bets(player) if player else [],
        matches=matches_under_way(player),
        own_tables=_own_tables(player) if player else [],
        listed_tables=list(_with_room(player)[:LISTED_TABLES]),
    )


def solo_table_of(player: Player, game: Game) -> Table | None:
    """The player's own table for this game, if one is open."""
    tables = Table.objects.filter(
        seats__player=player,
        casino=game.casino,
        seat_count=1,
        match=None,
        stored_practice__isnull=True,
    )
    for table in tables.select_related("casino").order_by("opened_at", "pk"):
        if table.game == game:
            return table
    return None


def has_open_solo_round(player: Player | None, game: Game) -> bool:
    table = solo_table_of(player, game) if player else None
    return (
        table is not None
        and table.seats.filter(last_bet__isnull=False, last_bet__net=None).exists()
    )


def _open_bets(player: Player) -> list[Bet]:
    is_open = Q(player=player, net=None)
    bets = Bet.objects.filter(unindexed(is_open), pk__in=player.seats.values("last_bet"))
    return list(bets.select_related("casino").order_by("-played_at", "-pk"))


def _listed_keys() -> QuerySet[Table, Any]:
    """A query of its own, so that the database reads their index and not every table."""
    return Table.objects.filter(listed=True, closed_at=None).values("pk")


def _with_free_seats() -> QuerySet[Table]:
    """A computer's seat counts as free, because it gives way to a person."""
    tables = Table.objects.select_related("casino").order_by("-opened_at", "-pk")
    seats = Prefetch("seats", Seat.objects.select_related("wallet__player"))
    return tables.prefetch_related(seats).annotate(free=F("seat_count") - Count("seats__player"))


def _own_tables(player: Player) -> list[Table]:
    """A plain solo table and a practice table have their own buttons, and are listed only to make
    room.
    """
    own = list(_with_free_seats().filter(pk__in=player.seats.values("table"), match=None))
    if len(own) >= MAX_OPEN_TABLES:
        return own
    return [each for each in own if (each.seat_count > 1 or each.is_custom) and not each.practice]


def _with_room(player: Player | None) -> QuerySet[Table]:
    """A free seat, or one that has been idle for so long that a newcomer may take it."""
    long_ago = timezone.now() - seat_held_for()
    idle_seats = Seat.objects.filter(table=OuterRef("pk"), idle_since__lte=long_ago)
    no_recent_round = Q(last_round=None) | Q(last_round__settled_at__lte=long_ago)
    has_idle_seat = Q(Exists(idle_seats), no_recent_round, seat_count__gt=1)
    tables = _with_free_seats().filter(Q(free__gt=0) | has_idle_seat, pk__in=_listed_keys())
    tables = tables.exclude(entry=Table.Entry.LOCKED)
    if player is None:
        return tables
    removals = player.departures.filter(reason=Departure.Reason.REMOVED)
    tables = tables.exclude(pk__in=removals.values("table"))
    return tables.exclude(pk__in=player.seats.values("table"))


def listed_or_own(player: Player | None) -> QuerySet[Table]:
    keys = _listed_keys()
    if player:
        keys = keys.union(player.seats.order_by().values("table"))
    return Table.objects.filter(unindexed(Q(closed_at=None, match=None)), pk__in=keys)
