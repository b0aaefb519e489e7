"""What a table shows to someone who has no seat at it."""

from collections.abc import Collection
from dataclasses import dataclass

from games.models import Departure, Player
from games.selectors.bars import bar_notice
from games.selectors.departures import DepartureView, departures_from
from games.selectors.entry import REGISTERED_ONLY, SEATS_ARE_FOR_ENTRANTS, why_barred
from games.selectors.wallet import Shortfall, house_wallets_of, shortfall_at

from .table import TableView

PRACTICE_IS_FOR_ONE = "This is a practice table, so nobody else can sit down at it."


@dataclass(frozen=True)
class WatcherView:
    balance: int
    shortfall: Shortfall | None
    departure: DepartureView | None
    barred: str
    """Why they may not sit down. Empty if they may."""

    @property
    def needs_an_account(self) -> bool:
        return self.barred == REGISTERED_ONLY


def read_watchers(
    table: TableView, viewers: Collection[Player | None], *, browser_removed: bool = False
) -> dict[Player | None, WatcherView]:
    """The same two queries however many are signed in, and none if nobody is."""
    if not viewers:
        return {}
    wallets = house_wallets_of(viewers)
    players = [viewer for viewer in viewers if viewer]
    departures = departures_from(table.id, players) if players else {}
    watchers = {}
    for viewer, wallet in wallets.items():
        departure = departures.get(viewer.pk) if viewer else None
        shortfall = shortfall_at(table, wallet)
        removed = departure is not None and departure.reason == Departure.Reason.REMOVED
        barred = why_barred(table.entry, viewer, removed=removed, browser_removed=browser_removed)
        if table.match:
            barred = bar_notice(viewer) or SEATS_ARE_FOR_ENTRANTS
            shortfall = None
        if table.practice:
            barred = bar_notice(viewer) or PRACTICE_IS_FOR_ONE
        if table.closed:
            barred = bar_notice(viewer)  # The table's own reasons no longer matter.
        watchers[viewer] = WatcherView(wallet.balance, shortfall, departure, barred)
    return watchers
