from typing import Any

from django.db.models import BooleanField, ExpressionWrapper, Q, Value
from django.db.models.lookups import Exact


def unindexed(condition: Q) -> "Exact[Any]":
    """The same condition, checked only against rows that the rest of the query has found.

    SQLite has no statistics here, so it takes all of a player's bets for a short list, and would
    read them in place of a list that really is short. It uses no index inside a comparison.
    """
    return Exact(Value(True), ExpressionWrapper(condition, BooleanField()))
