"""Settled rounds as a spreadsheet or as round records, streamed line by line."""

import csv
import json
from collections.abc import Iterable, Iterator
from decimal import Decimal

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from games.models import Player

from .public_round import RoundView, SeatView, round_view
from .state import RoundState

COLUMNS = (
    *("round", "dealt_at_utc", "casino", "seat", "player", "bet", "staked", "insurance"),
    *("hands", "totals", "outcomes", "dealer", "dealer_total", "actions", "net"),
)


class _Echo:
    def write(self, line: str) -> str:
        return line


def as_csv(rounds: Iterable[RoundState], player: Player | None) -> StreamingHttpResponse:
    """A row for the player's seat in each round or, with no player, for every seat."""

    def lines() -> Iterator[str]:
        writer = csv.writer(_Echo())
        yield "\ufeff" + writer.writerow(COLUMNS)  # Excel reads UTF-8 only after this mark.
        for round_ in _settled(rounds, player):
            for seat in round_.seats:
                if seat.yours or player is None:
                    yield writer.writerow(_row(round_, seat))

    return _download(lines(), "text/csv; charset=utf-8", "rounds.csv")


def as_records(rounds: Iterable[RoundState]) -> StreamingHttpResponse:
    lines = (
        json.dumps({"id": each.id, "dealt_at": each.dealt_at.isoformat(), **each.record}) + "\n"
        for each in _settled(rounds, None)
        if each.record
    )
    return _download(lines, "application/jsonl", "rounds.jsonl")


def _settled(rounds: Iterable[RoundState], player: Player | None) -> Iterator[RoundView]:
    return (round_view(state, player) for state in rounds if state.game.settled)


def _download(lines: Iterator[str], kind: str, name: str) -> StreamingHttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return StreamingHttpResponse(lines, content_type=kind, headers=headers)


def _row(round_: RoundView, seat: SeatView) -> list[object]:
    return [
        round_.id,
        f"{round_.dealt_at:%Y-%m-%d %H:%M:%S}",
        _text(round_.casino.name),
        seat.seat,
        _text(seat.name),
        *map(_dollars, (seat.bet, seat.staked, seat.insurance)),
        " | ".join(" ".join(hand.showing) for hand in seat.hands),
        " | ".join(str(hand.total) for hand in seat.hands),
        " | ".join(hand.outcome or "" for hand in seat.hands),
        " ".join(round_.dealer.showing),
        round_.dealer.total,
        " ".join(action.action for action in round_.actions if action.seat == seat.seat),
        _dollars(seat.net or 0),
    ]


def _dollars(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


def _text(name: str) -> str:
    """A spreadsheet would run `=1+1` as a formula, and turn `007` into 7."""
    return name if name[:1].isalpha() else f"'{name}"
