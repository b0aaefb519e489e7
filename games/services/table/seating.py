"""Opening tables, sitting down and leaving."""

from datetime import datetime

from django.db.models import Q
from django.utils import timezone

from games.engine.errors import IllegalAction, Invalid
from games.engine.rules import MAX_SEATS
from games.engine.shoe import check_shoe_fits
from games.models import Departure, Game, Player, Seat, Table, Wallet
from games.models.table import MAX_IDLE, MAX_OPEN_TABLES
from games.selectors.entry import SEATS_ARE_FOR_ENTRANTS, is_removed, why_barred
from games.selectors.lobby import solo_table_of
from games.selectors.public.table import TableView, table_view
from games.selectors.public.watchers import PRACTICE_IS_FOR_ONE
from games.services import coach, limits
from games.services.errors import Forbidden, TableFull
from games.services.players import refuse_if_barred
from games.services.transactions import writing
from games.services.wallet import lock_wallets, open_house_wallet

from . import match_flow
from .books import fetching_books
from .computers import spare_wallet
from .flow import advance_table, play_timeouts, unseat, vacate
from .locking import LockedTable, lock_table, save_table
from .notices import announce
from .play import own_seat


def open_table(
    player: Player, game: Game, *, seats: int = 1, listed: bool = False, computers: int = 0
) -> Table:
    """A new table with the player in seat 1, and any computers in the seats after it."""
    if not 1 <= seats <= MAX_SEATS:
        raise Invalid(f"A table has 1 to {MAX_SEATS} seats.", "seats")
    check_computers_fit(computers, seats)
    check_shoe_fits(game.rules, seats)
    with writing():
        wallet = open_house_wallet(player)
        lock_wallets([wallet])
        _check_may_sit(player)
        limits.spend("tables", player.pk)
        table = Table.objects.create(**game.as_columns(), seat_count=seats, listed=listed)
        Seat.objects.create(table=table, number=1, wallet=wallet, player=player)
        if computers:
            locked = lock_table(table.pk)  # Nobody else can see it yet, so its wallet came first.
            for _ in range(computers):
                sit_down(locked, spare_wallet(locked))
    return table


def check_computers_fit(computers: int, seats: int) -> None:
    if not 0 <= computers < seats:
        raise Invalid(
            f"You take one seat, which leaves {seats - 1} of the table's {seats} for computers.",
            "computers",
        )


def solo_table(player: Player, game: Game) -> Table:
    """The player's own table for this game, opened on the first visit."""
    with writing():
        # Two clicks at once queue on the wallet, so the second finds the first one's table.
        lock_wallets([open_house_wallet(player)])
        return solo_table_of(player, game) or open_table(player, game)


@fetching_books
def join(
    table_id: str, player: Player, *, seat: int | None = None, browser_removed: bool = False
) -> TableView:
    """Takes that seat if it is free, or else any, to play from the next round.

    At a full table it is a computer's or an idle player's. Joining again changes nothing.
    """
    wallet = open_house_wallet(player)
    with writing():
        locked = lock_table(table_id, newcomer=wallet)
        play_timeouts(locked)
        locked.check_visible_to(player)
        if locked.match:
            raise IllegalAction(SEATS_ARE_FOR_ENTRANTS)
        if locked.table.closed_at:
            raise IllegalAction("This table is closed.")
        if locked.seat_of(player) is None:
            if locked.table.practice:
                raise Forbidden(PRACTICE_IS_FOR_ONE)
            _check_not_barred(locked.table, player, browser_removed=browser_removed)
            _make_room(locked, seat)
            _check_may_sit(player)
            sit_down(locked, locked.wallets[wallet.pk], seat)
        advance_table(locked)
        save_table(locked)
    coach.grade_rounds(locked.rounds_to_grade)
    announce(locked)
    return table_view(locked, player)


@fetching_books
def leave(table_id: str, player: Player) -> TableView:
    """An undealt bet is returned. Dealt hands decline and stand in their turn, and are paid.

    In a match the seat and the entry are kept, and the player may come back.
    """
    with writing():
        locked = lock_table(table_id)
        play_timeouts(locked)
        seat = own_seat(locked, player)
        if locked.match and not locked.match.has_ended:
            match_flow.set_away(locked.match, seat, is_away=True)
        else:
            unseat(locked, seat, Departure.Reason.LEFT)
        advance_table(locked)
        save_table(locked)
    coach.grade_rounds(locked.rounds_to_grade)
    announce(locked)
    return table_view(locked, player)


def leave_if_between_rounds(table_id: str, player: Player) -> None:
    """For a table of one's own. The check is under its lock, because another tab may be dealing."""
    with writing():
        locked = lock_table(table_id)
        seat = locked.seat_of(player)
        if seat is None or locked.live_round:
            return
        unseat(locked, seat, Departure.Reason.LEFT)
        advance_table(locked)
        save_table(locked)
    announce(locked)


def close_idle_tables() -> None:
    cutoff = timezone.now() - MAX_IDLE
    idle = Seat.objects.filter(table__active_at__lt=cutoff)
    # A match ends by its own time, and until then its entrants keep their seats.
    idle = idle.filter(Q(table__match=None) | Q(table__match__finished_at__isnull=False))
    for table_id in set(idle.values_list("table", flat=True)):
        _close_if_idle_since(table_id, cutoff)


@fetching_books
def _close_if_idle_since(table_id: str, cutoff: datetime) -> None:
    with writing():
        locked = lock_table(table_id)
        if locked.table.active_at >= cutoff:  # Somebody has come back meanwhile.
            return
        for seat in locked.people:
            unseat(locked, seat, Departure.Reason.CLOSED)
        advance_table(locked)
        save_table(locked)
    coach.grade_rounds(locked.rounds_to_grade)
    announce(locked)


def sit_down(locked: LockedTable, wallet: Wallet, wanted: int | None = None) -> Seat:
    """Gives a free seat to a locked wallet: the one wanted, if it is free."""
    seat = Seat.objects.create(
        table=locked.table,
        number=_free_seat(locked, wanted),
        wallet=wallet,
        player=wallet.player,
        idle_since=locked.now,
    )
    locked.seats.append(seat)
    locked.seats.sort(key=lambda each: each.number)
    return seat


def _check_not_barred(table: Table, player: Player, *, browser_removed: bool) -> None:
    removed = is_removed(table.pk, player)
    reason = why_barred(table.entry, player, removed=removed, browser_removed=browser_removed)
    if reason:
        raise Forbidden(reason)


def _make_room(locked: LockedTable, wanted: int | None) -> None:
    if locked.free_seats:
        return
    computers = {seat.number: seat for seat in locked.computers}
    if computers:
        vacate(locked, computers[wanted if wanted in computers else max(computers)])
        return
    idlest = locked.idlest_seat()
    if idlest is None or idlest.held_until > locked.now:
        raise TableFull("Every seat is taken. You can watch, and sit down when one is free.")
    unseat(locked, idlest.seat, Departure.Reason.REPLACED)


def _free_seat(locked: LockedTable, wanted: int | None) -> int:
    free = locked.free_seats
    if wanted in free:
        return wanted
    # A leaver's cards may still lie at a free seat.
    holding_cards = {bet.seat for bet in locked.live_round.bets} if locked.live_round else set()
    return min(free - holding_cards or free)


def _check_may_sit(player: Player) -> None:
    """Call it with the player's house wallet locked, so that two at once cannot both pass.

    The account is read again, because it may have been deleted or barred since the request began.
    """
    account = Player.objects.filter(pk=player.pk, is_active=True).first()
    if account is None:
        raise Invalid("This account is closed.")
    refuse_if_barred(account)
    if player.seats.filter(table__match=None).count() >= MAX_OPEN_TABLES:
        raise Invalid(f"You are at {MAX_OPEN_TABLES} tables, which is the most. Leave one first.")
