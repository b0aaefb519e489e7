"""What `blackjack simulate` prints: a table for people, or an object for programs."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from games.simulator import risk
from games.simulator.plans import Trips
from games.simulator.ramps import Ramp, bet_at
from games.simulator.tallies import Estimate, Figures, Tally
from games.simulator.trips import TripTally

LEAST_SHARE_SHOWN = 0.001
FEWEST_FOR_MARGINS = 2000


class Report(NamedTuple):
    seed: int
    ramp: Ramp
    tally: Tally
    is_counted: bool
    trip_plan: Trips | None
    trips: TripTally | None


def as_json(report: Report) -> dict[str, Any]:
    """Each `error` is a standard error. A `range` spans the mean's 95% interval."""
    figures = report.tally.under(report.ramp)
    wins = figures.mean.value > 0 and figures.sd.value > 0
    n0 = risk.n0(figures)
    score = risk.score(figures)
    found: dict[str, Any] = {
        "rounds": figures.rounds,
        "seed": report.seed,
        "mean": figures.mean.value,
        "standard_error": figures.mean.error,
        **_with_error("sd", figures.sd),
        **_with_error("average_bet", figures.average_bet),
        "n0": n0.value if wins else None,
        "n0_range": [n0.low, n0.high if math.isfinite(n0.high) else None] if wins else None,
        "score": score.value if wins else None,
        "score_range": [score.low, score.high] if wins else None,
    }
    if report.is_counted:
        found["counts"] = [
            {"count": count, **_with_error("share", share), **_with_error("edge", edge)}
            for count, share, edge in report.tally.by_count()
        ]
    if report.trips:
        found["trip"] = {
            "sessions": report.trips.trips,
            **_with_error("ruin", report.trips.ruin),
            **_with_error("ahead", report.trips.ahead),
        }
    return found


def _with_error(name: str, estimate: Estimate) -> dict[str, float]:
    return {name: estimate.value, f"{name}_error": estimate.error}


def as_lines(report: Report) -> Iterator[str]:
    figures = report.tally.under(report.ramp)
    yield f"Rounds: {figures.rounds:,}. Seed: {report.seed}. Margins hold 19 times in 20."
    yield ""
    yield _row("Win a round", f"{figures.mean.value:+.5f}", f"± {figures.mean.margin:.5f} units")
    yield _row("Standard deviation", f"{figures.sd.value:.4f}", f"± {figures.sd.margin:.4f} units")
    bet = figures.average_bet
    yield _row("Average bet", f"{bet.value:.4f}", f"± {bet.margin:.4f} units")
    yield from _long_run(figures)
    if report.trip_plan and report.trips:
        yield ""
        yield from _trips(report.trip_plan, report.trips)
    if report.is_counted:
        yield ""
        yield from _counts(report.tally, report.ramp)


def _row(label: str, value: str, uncertainty: str) -> str:
    return f"{label:<20}{value:>12}  {uncertainty}"


def _long_run(figures: Figures) -> Iterator[str]:
    if not figures.average_bet.value:
        yield "Nothing was staked: the count never rose to the ramp's first bet."
    elif figures.rounds < FEWEST_FOR_MARGINS:
        yield "These are too few rounds for the margins to be trusted."
    elif figures.mean.high < 0:
        yield "This loses in the long run, so it has no N0 and no SCORE."
    elif figures.mean.low <= 0:
        yield "It takes more rounds to tell whether this wins or loses."
    else:
        n0 = risk.n0(figures)
        score = risk.score(figures)
        yield _row("N0", f"{n0.value:,.0f}", f"{n0.low:,.0f} to {n0.high:,.0f} rounds")
        yield _row("SCORE", f"{score.value:.2f}", f"{score.low:.2f} to {score.high:.2f}")


def _trips(plan: Trips, trips: TripTally) -> Iterator[str]:
    yield f"{trips.trips:,} sessions of {plan.rounds:,} rounds, with {plan.bankroll:g} units:"
    yield _row("Ruined", f"{trips.ruin.value:.2%}", f"± {trips.ruin.margin:.2%}")
    yield _row("Ended ahead", f"{trips.ahead.value:.2%}", f"± {trips.ahead.margin:.2%}")


def _counts(tally: Tally, ramp: Ramp) -> Iterator[str]:
    yield f"{'True count':>10}{'Bet':>7}{'Share of rounds':>21}{'Edge':>20}"
    for count, share, edge in tally.by_count():
        if share.value >= LEAST_SHARE_SHOWN:
            bet = bet_at(count, ramp)
            how_often = f"{share.value:.3%} ± {share.margin:.3%}"
            worth = f"{edge.value:+.2%} ± {edge.margin:.2%}"
            yield f"{count:>10}{bet:>7g}{how_often:>21}{worth:>20}"
