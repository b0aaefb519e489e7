"""What only a table's host may do. Doing any of it twice changes nothing more."""

from collections.abc import Callable

from games.engine.errors import IllegalAction, Invalid
from games.models import Departure, Player, Table
from games.services import coach
from games.services.errors import Forbidden, TableFull
from games.services.transactions import writing

from .books import fetching_books
from .computers import spare_wallet
from .flow import advance_table, play_timeouts, unseat, vacate
from .locking import LockedTable, lock_table, save_table
from .notices import announce
from .play import Played, own_seat
from .seating import sit_down


def add_computer(table_id: str, host: Player, seat: int | None = None) -> Played:
    """Without a seat it takes the first free one, so a repeat then adds another."""

    def add(locked: LockedTable) -> None:
        _check_seat_exists(locked, seat)
        sitter = locked.seat_numbered(seat)
        if sitter and sitter.wallet.is_computer:
            return
        _check_between_rounds(locked)
        if not locked.free_seats:
            raise TableFull("Every seat is taken, so there is none for a computer.")
        if sitter:
            raise IllegalAction(f"Seat {seat} is taken. Choose an empty one.")
        sit_down(locked, spare_wallet(locked), seat)

    return _as_host(table_id, host, add)


def remove_computer(table_id: str, host: Player, seat: int) -> Played:
    def remove(locked: LockedTable) -> None:
        _check_seat_exists(locked, seat)
        sitter = locked.seat_numbered(seat)
        if sitter and sitter.wallet.is_computer:
            _check_between_rounds(locked)
            vacate(locked, sitter)

    return _as_host(table_id, host, remove)


def remove_player(table_id: str, host: Player, key: int) -> Played:
    """Settles them as a leaver, and bars them. `key` cannot name a newcomer to the same seat."""

    def remove(locked: LockedTable) -> None:
        sitter = next((seat for seat in locked.seats if seat.pk == key), None)
        if sitter is None:
            return
        if sitter is locked.host:
            raise Invalid("You cannot remove yourself. Leave the table instead.", "key")
        if sitter.wallet.is_computer:
            raise Invalid("That is a computer, which is removed by its seat's number.", "key")
        unseat(locked, sitter, Departure.Reason.REMOVED)

    return _as_host(table_id, host, remove)


def set_entry(table_id: str, host: Player, entry: str) -> Played:
    """Decides who may sit down from now on. Those who are seated stay."""

    def choose(locked: LockedTable) -> None:
        if entry not in Table.Entry.values:
            raise Invalid(f"Who may sit down is one of {', '.join(Table.Entry.values)}.", "entry")
        locked.table.entry = entry

    return _as_host(table_id, host, choose)


@fetching_books
def _as_host(table_id: str, player: Player, change: Callable[[LockedTable], None]) -> Played:
    with writing():
        locked = lock_table(table_id)
        play_timeouts(locked)
        locked.check_visible_to(player)
        if locked.match:
            raise IllegalAction("This table belongs to a match, so its seats cannot be changed.")
        if own_seat(locked, player) is not locked.host:
            raise Forbidden("Only the table's host can do that.")
        if locked.table.practice:
            raise IllegalAction("A practice table's seats are chosen when it is set up.")
        change(locked)
        advance_table(locked)
        save_table(locked)
    coach.grade_rounds(locked.rounds_to_grade)
    announce(locked)
    return Played(locked, player)


def _check_seat_exists(locked: LockedTable, seat: int | None) -> None:
    if seat is not None and not 1 <= seat <= locked.table.seat_count:
        raise Invalid(f"This table has no seat {seat}.", "seat")


def _check_between_rounds(locked: LockedTable) -> None:
    if locked.live_round:
        raise IllegalAction("Computers can be added or removed when this round is over.")
