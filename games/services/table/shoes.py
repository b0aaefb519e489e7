"""Shuffling and retiring a table's shoes."""

from games.engine.rules import Rules
from games.engine.shoe import needs_shuffle
from games.engine.shuffle import join_client_seeds
from games.models import Bet, Shoe, compiled_sql
from games.models.ids import new_seed
from games.models.match import client_seed_of

from .locking import LockedTable


def needs_new_shoe(locked: LockedTable, rules: Rules, betting_seats: int) -> bool:
    shoe = locked.live_shoe
    if locked.round is None or shoe is None or shoe.decks != rules.decks:
        return True
    return needs_shuffle(rules, shoe.order()[locked.round.row.end :], betting_seats)


def shoe_for_deal(locked: LockedTable, rules: Rules, bets: list[Bet]) -> tuple[Shoe, int]:
    """The shoe to deal from, and how many cards have left it."""
    if locked.match and locked.match.row.is_duplicate:
        # Here the table's seed is the match's, and stays for every round.
        deal = locked.match.row.deals[locked.shoes_used]
        return _shuffle(locked, rules, client_seed_of(deal)), 0
    if locked.round and not needs_new_shoe(locked, rules, len(bets)):
        return locked.round.row.shoe, locked.round.row.end
    new_shoe = _shuffle(locked, rules, join_client_seeds(bet.client_seed for bet in bets))
    locked.table.next_seed = new_seed()
    return new_shoe, 0


def _shuffle(locked: LockedTable, rules: Rules, client_seed: str) -> Shoe:
    retire(locked)
    new_shoe = Shoe(
        table=locked.table,
        number=locked.shoes_used + 1,
        decks=rules.decks,
        server_seed=locked.table.next_seed,
        client_seed=client_seed,
        shuffled_at=locked.now,
    )
    compiled_sql.insert(new_shoe)
    return new_shoe


def retire(locked: LockedTable) -> None:
    """Makes the seed public, so it must only be called between rounds."""
    shoe = locked.live_shoe
    if shoe:
        shoe.retired_at = locked.now
        compiled_sql.update(shoe, "retired_at")
