"""What staff do at a table. Closing or unlisting it again changes nothing, and returns False."""

from games.models import Departure, Player
from games.services import coach
from games.services.table.books import fetching_books
from games.services.table.flow import advance_table, play_timeouts, unseat
from games.services.table.locking import lock_table, save_table
from games.services.table.notices import announce
from games.services.transactions import writing

from . import log


@fetching_books
def close_table(table_id: str, staff: Player) -> bool:
    """Everyone is settled as a leaver is, and a table with nobody at it closes by itself."""
    with writing():
        locked = lock_table(table_id)
        if locked.table.closed_at:
            return False
        play_timeouts(locked)
        for seat in locked.people:
            unseat(locked, seat, Departure.Reason.SHUT)
        advance_table(locked)
        save_table(locked)
        log.record(staff, locked.table, "Closed the table.")
    coach.grade_rounds(locked.rounds_to_grade)
    announce(locked)
    return True


def unlist_table(table_id: str, staff: Player) -> bool:
    """Play goes on, and the table's link still works."""
    with writing():
        locked = lock_table(table_id)
        if not locked.table.listed:
            return False
        locked.table.listed = False
        save_table(locked)
        log.record(staff, locked.table, "Unlisted the table.")
    announce(locked)
    return True


@fetching_books
def unseat_if_barred(table_id: str, player: Player) -> None:
    with writing():
        locked = lock_table(table_id)
        play_timeouts(locked)
        seat = locked.seat_of(player)
        # The bar may have been lifted meanwhile.
        if seat and seat.player and seat.player.is_barred:
            unseat(locked, seat, Departure.Reason.BARRED)
        advance_table(locked)
        save_table(locked)
    coach.grade_rounds(locked.rounds_to_grade)
    announce(locked)
