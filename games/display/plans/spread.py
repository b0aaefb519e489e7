"""What a bet spread will do, in sentences and figures. Money is in cents."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from games.display.amounts import signed
from games.engine.money import format_money
from games.simulator import risk
from games.simulator.ramps import Ramp
from games.simulator.tallies import Figures, Tally

from .wording import (
    Figure,
    Verdict,
    chance,
    money_figure,
    range_in_words,
    range_of_chances,
    roughly,
    rounded_money,
    whole_dollars,
)


class Spread(NamedTuple):
    unit: int
    bankroll: int
    pace: int
    risk: float
    """The risk of ruin that the player accepts."""

    @property
    def units(self) -> float:
        return self.bankroll / self.unit


def steps(spread: Spread, ramp: Ramp) -> list[tuple[str, str]]:
    """Each bet of the ramp, under its true count."""
    return ramp_steps([round(bet * spread.unit) for bet in ramp])


def ramp_steps(cents: Sequence[int]) -> list[tuple[str, str]]:
    counts = [signed(count) for count in range(len(cents))]
    counts[0] = "0 or less"
    counts[-1] = f"{counts[-1]} or more" if len(cents) > 1 else "Any count"
    bets = [format_money(bet) if bet else "Watch" for bet in cents]
    return list(zip(counts, bets, strict=True))


def verdict(spread: Spread, tally: Tally, round_: Figures) -> Verdict:
    if not round_.average_bet.value:
        return Verdict("info", "This only watches.", "The count never rose to its first bet.")
    hourly = rounded_money(abs(round_.mean.value) * spread.unit * spread.pace)
    if round_.mean.high < 0:
        detail = "No way of betting changes that, and no bankroll outlasts it."
        if any(each.edge.low > 0 for each in tally.by_count() if each.share.value > 0.001):
            detail = (
                "No way of betting on wins and losses changes that, and no bankroll outlasts it. "
                "Only the count can: bet less while the house has the edge, and more once you do."
            )
        return Verdict("warning", f"On average this loses {hourly} an hour.", detail)
    if round_.mean.low <= 0:
        detail = "The simulation cannot tell whether it wins or loses."
        return Verdict("info", "This is close to even.", detail)
    ruin = risk.risk_of_ruin(round_, spread.units).value
    detail = (
        f"That takes faultless counting and play. The chance of ever losing all "
        f"{format_money(spread.bankroll)} is {chance(ruin)}."
    )
    tone = "success" if ruin <= spread.risk else "warning"
    return Verdict(tone, f"On average this wins {hourly} an hour.", detail)


def figures(spread: Spread, round_: Figures) -> list[Figure]:
    if not round_.average_bet.value:
        return []
    hourly = round_.mean.times(spread.unit * spread.pace)
    swing = round_.sd.times(spread.unit * math.sqrt(spread.pace))
    found = [
        money_figure("Win an hour", hourly, signed=True),
        money_figure("Swing an hour", swing, "2 hours in 3 end within this of the average."),
        money_figure("Average bet", round_.average_bet.times(spread.unit)),
    ]
    if round_.mean.high < 0:
        return [*found, Figure("Risk of ruin", "100%", "in the long run")]
    if round_.mean.value <= 0:
        return found
    return [*found, *_long_run(spread, round_)]


def _long_run(spread: Spread, round_: Figures) -> list[Figure]:
    ruin = risk.risk_of_ruin(round_, spread.units)
    needed = risk.bankroll_for(round_, spread.risk)
    n0 = risk.n0(round_)
    score = risk.score(round_)

    def dollars(units: float) -> str:
        return whole_dollars(roughly(units * spread.unit))

    def rounds(number: float) -> str:
        return f"{roughly(number):,.0f}"

    def points(number: float) -> str:
        return f"{number:.1f}"

    hours = rounds(n0.value / spread.pace)
    return [
        Figure(
            "Risk of ruin", chance(ruin.value), range_of_chances(ruin), "If the unit never changes."
        ),
        Figure(
            "Bankroll needed",
            dollars(needed.value),
            range_in_words(needed, dollars),
            f"For a risk of {100 * spread.risk:g}%.",
        ),
        Figure(
            "N0",
            rounds(n0.value),
            range_in_words(n0, rounds),
            f"Rounds until the win catches up with the swing: {hours} hours.",
        ),
        Figure(
            "SCORE",
            points(score.value),
            range_in_words(score, points),
            "Dollars in 100 rounds, with $10,000 and the best unit.",
        ),
    ]


def about_proposal(spread: Spread, tally: Tally, ramp: Ramp | None, least: int, most: int) -> str:
    bets = f"with bets of {least} to {most} units" if least < most else "that always bets 1 unit"
    watch = " Begin the ramp with 0 to watch the bad counts." if least else ""
    if ramp is None:
        return f"No ramp {bets} wins here, so yours is unchanged.{watch}"
    accepted = f"{100 * spread.risk:g}%"
    if risk.risk_of_ruin(tally.under(ramp), spread.units).value <= spread.risk:
        return f"Proposed: the ramp that wins most {bets} and a risk of at most {accepted}."
    return (
        f"None of the ramps tried keeps the risk down to {accepted}, and this is the safest. "
        f"Bring more, or choose a smaller unit.{watch}"
    )
