"""What became of a player's seat, and of the bet that they left behind."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q

from games.models import Bet, Casino, Departure, Player
from games.models.table import MAX_OPEN_TABLES


@dataclass(frozen=True)
class DepartureView:
    reason: str
    casino: Casino
    table: str
    bet: Bet | None
    """The bet that was waiting or in play when the seat was given up."""

    @property
    def round(self) -> str | None:
        return self.bet.round_id if self.bet else None

    @property
    def unsettled(self) -> bool:
        return self.bet is not None and self.bet.net is None


def departures_from(table_id: str, players: Collection[Player]) -> dict[int, DepartureView]:
    """By the player's key."""
    rows = Departure.objects.filter(table=table_id, player__in=players)
    return {row.player_id: _view(row) for row in rows.select_related("table__casino", "bet")}


def missed_bets(player: Player) -> list[DepartureView]:
    """Each is news until it has ended and the player has bet again. So is a lost table."""
    later_bets = player.bets.filter(played_at__gt=OuterRef("left_at"))
    is_unsettled = Q(bet__isnull=False, bet__net=None)
    lost_the_table = Q(reason__in=[Departure.Reason.REMOVED, Departure.Reason.SHUT])
    is_worth_telling = Q(bet__isnull=False) | lost_the_table
    rows = player.departures.filter(is_worth_telling, is_unsettled | ~Exists(later_bets))
    newest = rows.select_related("table__casino", "bet").order_by("-left_at", "-pk")
    return [_view(row) for row in newest[:MAX_OPEN_TABLES]]


def _view(departure: Departure) -> DepartureView:
    table = departure.table
    return DepartureView(departure.reason, table.casino, table.pk, departure.bet)
