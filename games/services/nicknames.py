from games.models import Player
from games.selectors.nicknames import allowed_nickname

from . import limits
from .players import lock_player, refuse_if_barred
from .table.locking import lock_table, save_table
from .table.notices import announce
from .transactions import writing


def set_nickname(player: Player, typed: str) -> None:
    """A blank clears it, so a form for sitting down calls this only if something was typed.

    Raises `Invalid`, `Forbidden` or `Throttled`. Call it outside any transaction, because it locks
    tables.
    """
    refuse_if_barred(player)
    nickname = allowed_nickname(typed, player)
    if nickname == player.nickname:
        return
    limits.spend("nicknames", player.pk)
    with writing():
        # The account may have been barred or deleted while this request was on its way.
        refuse_if_barred(lock_player(player))
        Player.objects.filter(pk=player.pk, is_active=True).update(nickname=nickname)
    player.nickname = nickname
    show_new_name(player)


def show_new_name(player: Player) -> None:
    seats = player.seats.filter(table__closed_at=None)
    redraw_tables(list(seats.values_list("table", flat=True)))


def redraw_tables(table_ids: list[str]) -> None:
    """Raises their versions, because a page redraws only for a newer one."""
    for table_id in table_ids:
        with writing():
            locked = lock_table(table_id)
            save_table(locked)
        announce(locked)
