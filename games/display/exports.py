"""Settled rounds as a spreadsheet or as round records, streamed line by line."""

import csv
import json
from collections.abc import Iterable, Iterator
from decimal import Decimal

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from games.models import Player
from games.selectors.public.round import RoundView, SeatView, round_view
from games.selectors.state import RoundState

from .spreadsheet import as_text_cell

PLAY_COLUMNS = ("hands", "totals", "outcomes", "dealer", "dealer_total", "actions")
COLUMNS = (
    "round",
    "dealt_at_utc",
    "casino",
    "seat",
    "player",
    "bet",
    "staked",
    "insurance",
    *PLAY_COLUMNS,
    "net",
    "custom_rules",
    "cost_of_mistakes",
)


class _Echo:
    """A file that keeps nothing, so that `writerow` returns each line."""

    def write(self, line: str) -> str:
        return line


def as_csv(rounds: Iterable[RoundState], player: Player | None) -> StreamingHttpResponse:
    """A row for the player's seat in each round or, with no player, for every seat."""
    rows = (
        _row(round_, seat)
        for round_ in _settled(rounds, player)
        for seat in round_.seats
        if seat.yours or player is None
    )
    return csv_download(COLUMNS, rows, "rounds.csv")


def csv_download(
    columns: Iterable[str], rows: Iterable[list[object]], name: str
) -> StreamingHttpResponse:
    def lines() -> Iterator[str]:
        writer = csv.writer(_Echo())
        yield "\ufeff" + writer.writerow(columns)  # Excel reads UTF-8 only after this mark.
        for row in rows:
            yield writer.writerow(row)

    return _download(lines(), "text/csv; charset=utf-8", name)


def as_records(rounds: Iterable[RoundState]) -> StreamingHttpResponse:
    lines = (
        json.dumps({"id": each.id, "dealt_at": each.dealt_at.isoformat(), **each.record}) + "\n"
        for each in _settled(rounds, None)
        if each.record
    )
    return _download(lines, "application/jsonl", "rounds.jsonl")


def _settled(rounds: Iterable[RoundState], player: Player | None) -> Iterator[RoundView]:
    return (round_view(state, player) for state in rounds if state.game.settled)


def _download(lines: Iterator[str], content_type: str, name: str) -> StreamingHttpResponse:
    headers = {"Content-Disposition": content_disposition_header(as_attachment=True, filename=name)}
    return StreamingHttpResponse(lines, content_type=content_type, headers=headers)


def _row(round_: RoundView, seat: SeatView) -> list[object]:
    return [
        round_.id,
        f"{round_.dealt_at:%Y-%m-%d %H:%M:%S}",
        as_text_cell(round_.casino.name),
        seat.seat,
        as_text_cell(seat.name),
        in_dollars(seat.bet),
        in_dollars(seat.staked),
        in_dollars(seat.insurance),
        *play_cells(round_, seat),
        in_dollars(seat.net or 0),
        "yes" if round_.custom else "no",
        _cost_of_mistakes(round_, seat),
    ]


def play_cells(round_: RoundView, seat: SeatView) -> list[object]:
    """The cells under `PLAY_COLUMNS`."""
    return [
        " | ".join(" ".join(hand.showing) for hand in seat.hands),
        " | ".join(str(hand.total) for hand in seat.hands),
        " | ".join(hand.outcome or "" for hand in seat.hands),
        " ".join(round_.dealer.showing),
        round_.dealer.total,
        " ".join(action.action for action in round_.actions if action.seat == seat.seat),
    ]


def _cost_of_mistakes(round_: RoundView, seat: SeatView) -> Decimal | str:
    """As the review counts it: the player's own decisions. Blank until all are graded."""
    own = [each for each in round_.actions if each.seat == seat.seat and each.is_own]
    if any(each.stored_grade is None for each in own):
        return ""
    return in_dollars(sum(round(each.grade.cost * seat.bet) for each in own if each.grade))


def in_dollars(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)
