"""The short code by which a room full of people finds a match."""

import re

from django.utils.crypto import get_random_string

from games.engine.errors import Invalid
from games.models import Match
from games.services import limits

# None of these looks like another: there is no O or 0, I or 1, S or 5, B or 8, Z or 2, G or U.
CHARACTERS = "ACDEFHJKMNPRTVWXY34679"
LENGTH = 6


def unused_code() -> str:
    while True:
        code = get_random_string(LENGTH, CHARACTERS)
        if not Match.objects.filter(code=code).exists():
            return code


def find_by_code(typed: str, address: str) -> str:
    """The match's id. Only wrong codes count against the address, but then no code is looked up."""
    limits.spend("codes", address, amount=0)
    code = re.sub(r"[\W_]", "", typed).upper()
    if len(code) != LENGTH:
        raise Invalid(f"A match's code has {LENGTH} letters and digits.", "code")
    match_id = Match.objects.filter(code=code).values_list("pk", flat=True).first()
    if match_id is None:
        limits.charge("codes", address, 1)
        raise Invalid("No match has that code. Check it with the host.", "code")
    return match_id
