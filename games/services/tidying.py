"""Deletes what nobody can come back to, or never used."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import Bet, Departure, LedgerEntry, Player, Receipt, Table, Token, Wallet

from .transactions import writing

UNUSED_FOR = timedelta(days=30)
# Transactions are kept small, so that no move waits long behind one.
BATCH = 200


def _batches_of_keys(rows: QuerySet[Any]) -> Iterator[list[Any]]:
    """Asks again after each batch, so the caller must delete what it is given."""
    while True:
        keys = list(rows.values_list("pk", flat=True)[:BATCH])
        if not keys:
            return
        yield keys


def delete_expired_sign_ins() -> None:
    with writing():
        Session.objects.filter(expire_date__lt=timezone.now()).delete()


def delete_expired_receipts() -> None:
    with writing():
        Receipt.objects.filter(expires_at__lt=timezone.now()).delete()


def delete_unused_tables() -> None:
    closed = Table.objects.filter(
        closed_at__lt=timezone.now() - UNUSED_FOR, last_round=None, match=None
    )
    unused = closed.exclude(Exists(Bet.objects.filter(table=OuterRef("pk"))))
    for keys in _batches_of_keys(unused):
        with writing():
            Table.objects.filter(pk__in=keys).delete()


def delete_unused_guests() -> None:
    """Deletes old guests who have nothing but what every new guest is given."""
    guests = Player.objects.filter(is_guest=True, date_joined__lt=timezone.now() - UNUSED_FOR)
    relations: Any = Player._meta.related_objects
    for relation in relations:
        rows = relation.related_model._base_manager.filter(**{relation.field.name: OuterRef("pk")})
        if rows.model is Wallet:
            rows = rows.filter(_has_been_used())
        if rows.model not in (Departure, Token):
            guests = guests.exclude(Exists(rows))
    for keys in _batches_of_keys(guests):
        with writing():
            still_unused = list(guests.filter(pk__in=keys).values_list("pk", flat=True))
            # The one way that an entry ever leaves the ledger: unspent, and with its player.
            openings = LedgerEntry._base_manager.filter(kind=LedgerEntry.Kind.OPENING)
            openings.filter(wallet__player__in=still_unused).delete()
            Player.objects.filter(pk__in=still_unused).delete()


def _has_been_used() -> Q:
    """A condition on wallets."""
    entries = LedgerEntry.objects.filter(wallet=OuterRef("pk"))
    later_entries = entries.exclude(kind=LedgerEntry.Kind.OPENING)
    return Q(Exists(later_entries)) | Q(Exists(Bet.objects.filter(wallet=OuterRef("pk"))))
