"""Until a duplicate match is finished, an entrant's table, rounds and shoes are theirs alone."""

from django.db.models import Exists, OuterRef, QuerySet

from games.models import Entrant, Match, Player


def _sealed_entrants() -> QuerySet[Entrant]:
    return Entrant.objects.filter(match__format=Match.Format.DUPLICATE, match__finished_at=None)


def is_hidden_from(viewer: Player | None, table_id: str) -> bool:
    entrants = _sealed_entrants().filter(table=table_id)
    return (entrants.exclude(player=viewer) if viewer else entrants).exists()


def is_sealed(table_column: str) -> Exists:
    """A condition on rows that name a table."""
    return Exists(_sealed_entrants().filter(table=OuterRef(table_column)))


def is_round_sealed(round_column: str) -> Exists:
    return Exists(_sealed_entrants().filter(table__rounds=OuterRef(round_column)))


def is_in_a_live_match(wallet_column: str) -> Exists:
    """Such a wallet's ledger would tell of a hidden bet, or of how a sealed round went."""
    return Exists(Entrant.objects.filter(wallet=OuterRef(wallet_column), match__finished_at=None))
