"""What pages call each player at a table, so that no two of them can be mixed up."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.models import Bet, Entrant, Seat, Wallet
from games.names.likeness import likeness

Labels = dict[int, str]
"""By the key of the wallet, which is the same in a player's seat and in their bet."""


class _Claim(NamedTuple):
    name: str
    suffix: str
    """What the name gains if another has it."""
    precedence: tuple[int, bool, bool, bool, int]


def labels_at(seats: Sequence[Seat], bets: Sequence[Bet]) -> Labels:
    """Of names that look alike, one stays as it is, and the others gain their seat's number."""
    claims = {seat.wallet_id: _claim(seat.wallet, seat.number) for seat in seats}
    seats_taken = {seat.number for seat in seats}
    for bet in bets:
        if bet.wallet_id not in claims:
            claims[bet.wallet_id] = _claim(bet.wallet, bet.seat, replaced=bet.seat in seats_taken)
    return _told_apart(claims)


def labels_of(entrants: Iterable[Entrant]) -> dict[int, str]:
    """By the entrant's key. An entrant may have no wallet yet, so an unsaved one stands in."""
    claims = {each.pk: _claim(Wallet(player=each.player), each.number) for each in entrants}
    return _told_apart(claims)


def _told_apart(claims: dict[int, _Claim]) -> dict[int, str]:
    labels = {}
    taken = set()
    for key in sorted(claims, key=lambda each: claims[each].precedence):
        claim = claims[key]
        label = claim.name
        while likeness(label) in taken:
            label += claim.suffix
        taken.add(likeness(label))
        labels[key] = label
    return labels


def _claim(wallet: Wallet, seat_number: int, *, replaced: bool = False) -> _Claim:
    """`replaced` is for a leaver whose cards lie at a seat that somebody else now has."""
    player = wallet.player
    if player is None:
        name = wallet.owner_name
    elif player.is_guest and not player.nickname:
        name = f"Guest {seat_number}"
    else:
        name = player.shown_name
    # Short names go first, so that the real "Sam (3)" comes before a nickname that imitates it.
    length = len(likeness(name))
    is_nickname = wallet.owner_nickname is not None
    is_person = player is not None
    precedence = (length, is_nickname, is_person, replaced, seat_number)
    return _Claim(name, " (left)" if replaced else f" ({seat_number})", precedence)
