"""A command's hold on a table: `lock_table` begins it, and `save_table` ends it."""

from dataclasses import dataclass, field
from datetime import datetime

from django.db import connection
from django.utils import timezone

from games.models import Table, Wallet, compiled_sql
from games.models.compiled_sql import Query
from games.selectors.contributions import Contribution
from games.selectors.state import RoundState, TableState, load_table
from games.services import totals
from games.services.wallet import lock_wallets

_LOCK_TABLE = Query(lambda key: Table.objects.filter(pk=key).only("pk").select_for_update(), "id")


@dataclass
class LockedTable(TableState):
    wallets: dict[int, Wallet]
    """The locked ones, by key. Seats and bets point at these very instances."""
    now: datetime
    """The rows that the command writes are all dated at this one moment."""
    rounds_to_grade: list[RoundState]
    just_settled: RoundState | None = None
    """A round whose idle players are still to be counted."""
    contributions: list[Contribution] = field(default_factory=list)
    """What the settled bets add to the running totals."""


def lock_table(table_id: str, newcomer: Wallet | None = None) -> LockedTable:
    """Call it in a transaction. The table is always locked before its wallets, or two commands
    could each wait for what the other holds.
    """
    if connection.features.has_select_for_update:  # SQLite's transaction has locked everything.
        _LOCK_TABLE(table_id)
    # A separate query, because PostgreSQL gives a locking join the rows from before its wait.
    state = load_table(table_id)
    wallets = state.wallets_in_play
    if newcomer:
        wallets.setdefault(newcomer.pk, newcomer)
    lock_wallets(wallets.values())
    return LockedTable(
        table=state.table,
        seats=state.seats,
        round=state.round,
        match=state.match,
        wallets=wallets,
        now=timezone.now(),
        rounds_to_grade=[state.round] if state.round else [],
    )


def save_table(locked: LockedTable) -> None:
    totals.record(locked.contributions)
    locked.table.version += 1
    locked.table.active_at = locked.now
    compiled_sql.save(locked.table)
