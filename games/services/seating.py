"""Opening tables and sitting down."""

from collections.abc import Mapping

from games.engine.errors import Invalid
from games.engine.rules import MAX_SEATS, Rules
from games.engine.shoe import check_shoe_fits
from games.models import Casino, Player, Seat, Table

from .transactions import writing
from .wallet import Wallets, open_wallet


def open_table(
    player: Player,
    casino: Casino,
    *,
    seats: int = 1,
    rules: Mapping[str, object] | None = None,
    listed: bool = False,
) -> Table:
    """A new table with the player in seat 1. `rules` are laid over the casino's."""
    if not 1 <= seats <= MAX_SEATS:
        raise Invalid(f"A table has 1 to {MAX_SEATS} seats.", "seats")
    chosen = Rules.parse({**casino.rules, **(rules or {})})
    check_shoe_fits(chosen, seats)
    custom = None if chosen == casino.house_rules else chosen.as_dict()
    with writing():
        open_wallet(player)
        table = Table.objects.create(
            casino=casino, custom_rules=custom, seat_count=seats, listed=listed
        )
        Seat.objects.create(table=table, number=1, player=player)
    return table


def solo_table(player: Player, casino: Casino) -> Table:
    """The player's own table at this casino, opened on the first visit."""
    own = Table.objects.filter(
        seats__player=player, casino=casino, seat_count=1, custom_rules__isnull=True
    )
    with writing():
        open_wallet(player)
        # Two clicks at once queue on the wallet, so the second finds the first one's table.
        Wallets([player.pk])
        return own.order_by("opened_at").first() or open_table(player, casino)
