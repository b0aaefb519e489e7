"""Deletes what nobody can come back to, or never used."""

from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.models import Bet, LedgerEntry, Player, Table, Token, Wallet

from .transactions import writing

UNUSED_FOR = timedelta(days=30)
# Small transactions, so that no move waits long behind one.
BATCH = 200


def delete_expired_sign_ins() -> None:
    with writing():
        Session.objects.filter(expire_date__lt=timezone.now()).delete()


def delete_unused_tables() -> None:
    closed = Table.objects.filter(closed_at__lt=timezone.now() - UNUSED_FOR, last_round=None)
    unused = closed.exclude(Exists(Bet.objects.filter(table=OuterRef("pk"))))
    while keys := list(unused.values_list("pk", flat=True)[:BATCH]):
        with writing():
            Table.objects.filter(pk__in=keys).delete()


def delete_unused_guests() -> None:
    """Those to whom nothing refers but what every new guest is given."""
    guests = Player.objects.filter(is_guest=True, date_joined__lt=timezone.now() - UNUSED_FOR)
    relations: Any = Player._meta.related_objects
    for relation in relations:
        rows = relation.related_model._base_manager.filter(**{relation.field.name: OuterRef("pk")})
        if rows.model is LedgerEntry:
            rows = rows.exclude(kind=LedgerEntry.Kind.OPENING)
        if rows.model not in (Token, Wallet):
            guests = guests.exclude(Exists(rows))
    while keys := list(guests.values_list("pk", flat=True)[:BATCH]):
        with writing():
            still_unused = list(guests.filter(pk__in=keys).values_list("pk", flat=True))
            # The one way that an entry ever leaves the ledger: unspent, and with its player.
            LedgerEntry._base_manager.filter(player__in=still_unused, kind="opening").delete()
            Player.objects.filter(pk__in=still_unused).delete()
