"""Refusals that concern the table rather than the cards."""

from games.engine.errors import Refusal


class Stale(Refusal):
    code = "stale"


class Forbidden(Refusal):
    code = "forbidden"
