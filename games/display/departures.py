"""Tells a player what became of their seat, and of the bet that they left behind."""

from games.engine.money import format_money
from games.models import Bet, Departure
from games.selectors.departures import DepartureView

REASONS: dict[str, str] = {
    Departure.Reason.LEFT: "You left {casino}.",
    Departure.Reason.IDLE: "You lost your seat at {casino} after three idle rounds.",
    Departure.Reason.REPLACED: "You were not betting, so your seat at {casino} went to a newcomer.",
    Departure.Reason.CLOSED: "Your table at {casino} was closed after 7 idle days.",
    Departure.Reason.REMOVED: "The host removed you from the table at {casino}.",
    Departure.Reason.SHUT: "Staff closed your table at {casino}.",
    Departure.Reason.BARRED: "You lost your seat at {casino} when staff barred you.",
}


def departure_in_words(departure: DepartureView) -> str:
    reason = REASONS[departure.reason].format(casino=departure.casino)
    if departure.bet is None:
        return reason
    return f"{reason} {_fate_of(departure.bet)}".strip()


def _fate_of(bet: Bet) -> str:
    if bet.round_id is None:
        return f"Your {format_money(bet.amount)} bet was returned." if bet.amount else ""
    if bet.net is None:
        return "Your hand stays as it is, and is settled when the round ends."
    if bet.net == 0:
        return f"Your last hand there {'came out even' if bet.amount else 'was played out'}."
    return f"Your last hand there {'won' if bet.net > 0 else 'lost'} {format_money(abs(bet.net))}."
