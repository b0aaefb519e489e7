"""Passes a player's reaction to every socket at the table. Nothing is stored."""

import json
from collections.abc import Callable

from django.db import connection

from games.models import Player, Seat, Table
from games.selectors.sealed import is_hidden_from

from . import limits
from .errors import Forbidden
from .players import refuse_if_barred

CHANNEL = "blackjack_reactions"

listeners: list[Callable[[str], None]] = []
"""Those in this process. With PostgreSQL, every process uses LISTEN instead."""


def react(table_id: str, player: Player | None, reaction: str) -> None:
    if player:
        refuse_if_barred(player)
    seat = Seat.objects.filter(table=table_id, player=player).first() if player else None
    if seat is None and is_hidden_from(player, table_id):
        raise Table.DoesNotExist
    if seat is None:
        raise Forbidden("Only a player with a seat at this table can react.")
    limits.spend("reactions", seat.player_id)
    message = json.dumps({"seat": seat.number, "reaction": reaction})
    _tell_listeners(f"{table_id} {message}")


def read_notice(notice: str) -> tuple[str, str]:
    """Returns the table's id, and the message for its sockets."""
    table_id, _, message = notice.partition(" ")
    return table_id, message


def _tell_listeners(notice: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, notice])
    else:
        for listener in listeners:
            listener(notice)
