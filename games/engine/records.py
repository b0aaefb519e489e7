"""Round records: one round as one JSON object, and the result of playing it."""

from typing import Any

from . import versions
from .cards import parse_cards
from .errors import IllegalAction, Incomplete, Invalid, Refusal, quoted
from .events import Decided
from .moves import INSURANCE_ANSWERS, Move, parse_move
from .play import apply, deal
from .rules import Rules
from .spelling import whole_as_int
from .state import Round


def replay(record: object) -> Round:
    """The settled round that a record describes."""
    if not isinstance(record, dict):
        raise Invalid('A record is a JSON object with "rules", "bets", "cards" and "actions".')
    rules = Rules.parse(record.get("rules", {}))
    bets = _amounts(record, "bets")
    balances = None if record.get("balances") is None else _amounts(record, "balances")
    cards = parse_cards(_field(record, "cards", str, 'text, such as "TS AH 9D 7C"'))
    moves = _moves(record)
    version = whole_as_int(record.get("rules_version", versions.FIRST))
    versions.check_version(version)
    round_ = deal(rules, cards, bets, balances, version=version)
    for number, move in enumerate(moves, start=1):
        round_ = _apply_numbered(round_, number, move)
    if not round_.settled:
        raise Incomplete(f"The actions run out while seat {round_.waiting_for[0] + 1} is to act.")
    return round_


def to_record(round_: Round) -> dict[str, Any]:
    decisions = [event for event in round_.log if isinstance(event, Decided)]
    answers = [event for event in decisions if event.move.action in INSURANCE_ANSWERS]
    # Seats answer the offer of insurance in any order; a record has them in seat order.
    in_order = sorted(answers, key=lambda event: event.seat) + decisions[len(answers) :]
    record: dict[str, Any] = {
        "rules": round_.rules.as_dict(),
        "bets": [seat.bet for seat in round_.seats],
        "cards": " ".join(round_.dealt),
        "actions": [str(event.move) for event in in_order],
    }
    if round_.version != versions.FIRST:
        record["rules_version"] = round_.version
    return record


def to_result(round_: Round) -> dict[str, Any]:
    return {
        "dealer": " ".join(round_.dealer),
        "seats": [
            {
                "net": seat.net,
                "hands": [
                    {"cards": " ".join(hand.cards), "total": hand.total, "outcome": hand.outcome}
                    for hand in seat.hands
                ],
            }
            for seat in round_.seats
        ],
    }


def _apply_numbered(round_: Round, number: int, move: Move) -> Round:
    if round_.settled:
        raise IllegalAction(f"Action {number} ({move}) comes after the round has ended.")
    try:
        return apply(round_, round_.waiting_for[0], move)
    except Refusal as refusal:
        raise type(refusal)(f"Action {number} ({move}): {refusal}") from None


def _field(record: dict[str, Any], name: str, kind: type, expected: str) -> Any:
    if name not in record:
        raise Invalid(f'The record has no "{name}".', name)
    if not isinstance(record[name], kind):
        raise Invalid(f'"{name}" must be {expected}, not {quoted(record[name])}.', name)
    return record[name]


def _amounts(record: dict[str, Any], name: str) -> list[int]:
    given = _field(record, name, list, "a list of amounts in cents")
    amounts = [whole_as_int(amount) for amount in given]
    for amount in amounts:
        if type(amount) is not int or abs(amount) >= 2**63:
            raise Invalid(f'{quoted(amount)} in "{name}" is not a whole number of cents.', name)
    return amounts


def _moves(record: dict[str, Any]) -> list[Move]:
    if "actions" not in record:
        return []
    return [parse_move(text) for text in _field(record, "actions", list, "a list")]
