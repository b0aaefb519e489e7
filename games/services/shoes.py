"""Shuffling and retiring a table's shoes."""

from django.utils import timezone

from games.engine.cards import Cards
from games.engine.rules import Rules
from games.engine.shoe import needs_shuffle
from games.engine.shuffle import join_client_seeds
from games.models import Bet, Shoe, rows
from games.models.ids import new_seed

from .locking import LockedTable


def shoe_for_deal(at: LockedTable, rules: Rules, bets: list[Bet]) -> tuple[Shoe, int, Cards]:
    """The shoe to deal from, how many cards have left it, and the rest."""
    if at.round and (shoe := at.live_shoe) and shoe.decks == rules.decks:
        start = at.round.row.end
        remaining = shoe.order()[start:]
        if not needs_shuffle(rules, remaining, len(bets)):
            return shoe, start, remaining
    retire(at)
    shoe = Shoe(
        table=at.table,
        number=at.shoes_used + 1,
        decks=rules.decks,
        server_seed=at.table.next_seed,
        client_seed=join_client_seeds(bet.client_seed for bet in bets),
    )
    at.table.next_seed = new_seed()
    return rows.insert(shoe), 0, shoe.order()


def retire(at: LockedTable) -> None:
    """Makes the seed public, so it must only be called between rounds."""
    if shoe := at.live_shoe:
        shoe.retired_at = timezone.now()
        rows.update(shoe, "retired_at")
