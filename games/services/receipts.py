"""Of all the requests that share a key, on any worker, only the first gets to act."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import IntegrityError
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.models import Receipt

from .transactions import writing


def key_of(*parts: object) -> str:
    """The parts may hold passwords. One of them must be a long secret that is stored nowhere."""
    return salted_hmac("receipt", ascii(parts), algorithm="sha256").hexdigest()


def claim(key: str, lifetime: timedelta) -> tuple[Receipt, bool]:
    """The key's receipt, and whether this call made it.

    Inside a transaction, a second claim waits here for the first, and so sees its outcome.
    """
    now = timezone.now()
    while True:
        # Another request's receipt may block the insert and be gone before it is read. Try again.
        with suppress(IntegrityError), writing():
            Receipt.objects.filter(key=key, expires_at__lte=now).delete()
            return Receipt.objects.get_or_create(key=key, defaults={"expires_at": now + lifetime})


def find(key: str) -> Receipt | None:
    return Receipt.objects.filter(key=key, expires_at__gt=timezone.now()).first()


def complete(receipt: Receipt, outcome: dict[str, Any]) -> None:
    with writing():
        Receipt.objects.filter(key=receipt.key, salt=receipt.salt).update(outcome=outcome)


def release(receipt: Receipt) -> None:
    """Frees the key. The salt spares a newer receipt that has taken the key meanwhile."""
    with writing():
        Receipt.objects.filter(key=receipt.key, salt=receipt.salt).delete()
