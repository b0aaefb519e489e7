"""Joining a match, and leaving its waiting room."""

import contextlib

from django.db.models import Max
from django.utils import timezone

from games.engine.errors import IllegalAction, Invalid
from games.engine.rules import MAX_SEATS
from games.models import Entrant, Match, Player, Seat, Table, Wallet
from games.models.ids import new_seed
from games.models.match import MAX_DUPLICATE_ENTRANTS
from games.services import limits
from games.services.errors import TableFull
from games.services.players import lock_player, refuse_if_barred
from games.services.transactions import writing
from games.services.wallet import grant_opening_balance

from .locking import lock_match


def join(match_id: str, player: Player, *, bot: bool = False) -> None:
    """Joining again changes nothing."""
    refuse_if_barred(player)
    with writing():
        match = lock_match(match_id)
        if match.entrants.filter(player=player).exists():
            return
        if match.has_ended(timezone.now()):
            raise IllegalAction("This match is over.")
        if match.started_at and not match.is_duplicate:
            raise IllegalAction("This match has started, so nobody else can join it.")
        # A bar takes this lock too, so it either refuses this entry or finds its seat.
        account = lock_player(player)
        if not account.is_active:
            raise Invalid("This account is closed.")
        refuse_if_barred(account)
        limits.spend("entries", player.pk)
        enter(match, player, bot=bot)


def withdraw(match_id: str, player: Player) -> None:
    """Gives up a place in a match that has not started. A repeat changes nothing."""
    with writing():
        match = lock_match(match_id)
        entrant = match.entrants.filter(player=player).first()
        if entrant is None:
            return
        if match.started_at or match.ended_at:
            raise IllegalAction("An entry can be withdrawn only before the match starts.")
        entrant.delete()
        if match.is_duplicate:
            _release_table(entrant)
        else:
            renumber(match)


def leave_waiting_rooms(player: Player) -> None:
    """For an account that is barred or deleted.

    Only its host can start a match, so one of theirs is ended, and nobody waits in vain.
    """
    waiting = Match.objects.filter(started_at=None, ended_at=None)
    entered = waiting.filter(entrants__player=player)
    for match_id in list(entered.values_list("pk", flat=True)):
        with contextlib.suppress(IllegalAction):  # It has just started, and so they have a seat.
            withdraw(match_id, player)
    with writing():
        waiting.filter(host=player).update(ended_at=timezone.now())


def _release_table(entrant: Entrant) -> None:
    """It becomes an ordinary closed table that was never used, and forgets the match's seed."""
    table = Table.objects.filter(pk=entrant.table_id)
    table.update(match=None, next_seed=new_seed(), closed_at=timezone.now())
    Seat.objects.filter(table=entrant.table_id).delete()


def enter(match: Match, player: Player | None, *, bot: bool = False) -> None:
    """Call it with the match locked. A computer has no player.

    In a duplicate match each entrant's table is made now, so that the start writes only one row.
    """
    last_number = match.entrants.aggregate(last=Max("number", default=0))["last"]
    most = MAX_DUPLICATE_ENTRANTS if match.is_duplicate else MAX_SEATS
    if not match.is_daily and match.entrants.count() >= most:
        raise TableFull(f"This match is full: it takes {most} players.")
    entrant = match.entrants.create(number=last_number + 1, player=player, is_bot=bot)
    if match.is_duplicate:
        seat(entrant, Table.objects.create(**match.table_columns()), number=1)


def seat(entrant: Entrant, table: Table, number: int) -> None:
    """Gives the entrant the match's chips, and a seat at a table that has just been made."""
    chips = Wallet.objects.create(
        player=entrant.player,
        opening_balance=entrant.match.chips,
        is_counted=False,
        is_topped_up=False,
    )
    grant_opening_balance(chips, timezone.now())
    Seat.objects.create(table=table, number=number, wallet=chips, player=entrant.player)
    entrant.wallet = chips
    entrant.table = table
    entrant.save(update_fields=["wallet", "table"])


def renumber(match: Match) -> None:
    """Closes the gaps in a table match, where an entrant's number is to be their seat's."""
    for number, entrant in enumerate(match.entrants.order_by("number"), start=1):
        if entrant.number != number:
            entrant.number = number
            entrant.save(update_fields=["number"])
