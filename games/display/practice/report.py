"""A practice shoe's bets, index plays and earnings in words."""

import math
from typing import Any, NamedTuple

from games.display.amounts import percent, signed
from games.display.coaching import LABELS
from games.display.waterfall import waterfall_of
from games.selectors.practice.bets import GradedBet
from games.selectors.practice.marks import Mark
from games.selectors.practice.plays import GradedPlay
from games.selectors.practice.report import Report
from games.strategy.practice.leeway import leeway_in_decks

from .lost_count import shown_stretches
from .progress import grades

VERDICTS = {
    Mark.EXACT: "Right",
    Mark.CLOSE: "Close enough",
    Mark.OWN_COUNT: "Right for your count",
    Mark.ALL_IN: "Short of chips",
    Mark.FURTHER_INDEX: "Right by another index",
    Mark.WRONG: "Wrong",
}
LEEWAYS = {0.5: "half a deck", 0.25: "a quarter of a deck"}


class BetRow(NamedTuple):
    bet: GradedBet
    true_count: str
    edge: str
    is_wrong: bool
    verdict: str


class PlayRow(NamedTuple):
    play: GradedPlay
    true_count: str
    rule: str
    chosen: str
    is_wrong: bool
    verdict: str


def report_context(report: Report) -> dict[str, Any]:
    earnings = report.earnings
    bets = [_bet_row(bet) for bet in report.bets]
    plays = [_play_row(play) for play in report.plays]
    parts = {
        "Flat bets": earnings.flat,
        "Your spread": earnings.spread,
        "Decisions": earnings.decisions,
        "Luck": earnings.luck,
    }
    return waterfall_of(parts) | {
        "report": report,
        "grades": grades(report.scores),
        "stretches": shown_stretches(report.stretches),
        "bets": bets,
        "wrong_bets": [row for row in bets if row.is_wrong],
        "wrong_plays": [row for row in plays if row.is_wrong],
        "right_plays": [row for row in plays if not row.is_wrong],
        "leeway": LEEWAYS[leeway_in_decks(report.rules.decks)],
    }


def _in_tenths(true_count: float) -> str:
    """It is rounded down, so that 1.96 does not read as the 2 that it has not reached."""
    return signed(math.floor(10 * true_count) / 10)


def _bet_row(bet: GradedBet) -> BetRow:
    edge = percent(bet.edge)
    return BetRow(bet, _in_tenths(bet.true_count), edge, bet.mark is Mark.WRONG, VERDICTS[bet.mark])


def _play_row(play: GradedPlay) -> PlayRow:
    turn = play.turn
    below = LABELS[turn.below].lower()
    return PlayRow(
        play=play,
        true_count=_in_tenths(play.true_count),
        rule=f"{LABELS[turn.above]} at {signed(turn.true_count)} or more. Below that, {below}.",
        chosen=LABELS[play.chosen],
        is_wrong=play.mark is Mark.WRONG,
        verdict=VERDICTS[play.mark],
    )
