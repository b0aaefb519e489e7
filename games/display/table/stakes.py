"""What lies in a seat's circle, and between which beats of the round it lies there."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from games.engine.events import Decided
from games.engine.moves import Action
from games.engine.state import Outcome
from games.selectors.public.round import RoundView, SeatView


class Amount(NamedTuple):
    """An amount that shows from one beat until another. None is from the start, or to the end."""

    cents: int
    since: int | None = None
    until: int | None = None


@dataclass
class Stakes:
    stacks: list[Amount] = field(default_factory=list)
    labels: list[Amount] = field(default_factory=list)
    """The sum staked on the hands, as it grows."""
    insured: Amount | None = None
    insurance_result: Amount | None = None
    winnings: Amount | None = None
    net: Amount | None = None
    """Of the whole round, where it had more than one result."""


@lru_cache(1024)
def between(since: int | None, until: int | None = None) -> SafeString:
    """The attributes by which the browser shows an element only between two beats."""
    attributes = "" if since is None else f' data-since="{since:d}"'
    if until is not None:
        attributes += f' data-until="{until:d}" hidden'
    return mark_safe(attributes)


def result_beat(round_: RoundView) -> int | None:
    """The results are told on the beat after the last event."""
    return len(round_.log) if round_.settled else None


def stakes_of(round_: RoundView, index: int) -> Stakes:
    """For the seat at `index` of the round."""
    seat = round_.seats[index]
    stakes = Stakes()
    if not seat.bet:
        return stakes
    result = result_beat(round_)
    _add_bets(stakes, seat, result)
    if seat.insurance:
        _add_insurance(stakes, round_, index)
    nets = [hand.net for hand in seat.hands] + [seat.insurance_net]
    won = sum(net for net in nets if net and net > 0)
    if won:
        stakes.winnings = Amount(won, result)
    if seat.net is not None and (seat.insurance or len(seat.hands) > 1):
        stakes.net = Amount(seat.net, result)
    return stakes


def _add_bets(stakes: Stakes, seat: SeatView, result: int | None) -> None:
    raises = []
    for hand in seat.hands:
        taken_at = result if hand.net and hand.net < 0 else None
        stakes.stacks.append(Amount(seat.bet, hand.split_off_at, taken_at))
        if hand.split_off_at:
            raises.append(hand.split_off_at)
        if hand.doubled_at:
            stakes.stacks.append(Amount(seat.bet, hand.doubled_at, taken_at))
            raises.append(hand.doubled_at)
        if hand.outcome is Outcome.SURRENDER and hand.net:
            stakes.stacks.append(Amount(hand.stake + hand.net, result))
    # A stack that is added goes to the right of those that lie there already.
    stakes.stacks.sort(key=lambda stack: stack.since or 0)
    changes = [None, *sorted(raises), result]
    for count in range(1, len(changes)):
        stakes.labels.append(Amount(count * seat.bet, changes[count - 1], changes[count]))


def _add_insurance(stakes: Stakes, round_: RoundView, index: int) -> None:
    seat = round_.seats[index]
    insured_at = next(
        beat
        for beat, event in enumerate(round_.log)
        if isinstance(event, Decided) and event.seat == index and event.move.action is Action.INSURE
    )
    decided_at = round_.peeked_at or result_beat(round_)
    stakes.insured = Amount(seat.insurance, insured_at, decided_at)
    if decided_at:
        stakes.insurance_result = Amount(seat.insurance_net or -seat.insurance, decided_at)
