"""What a trip will do, in sentences. Money is in cents."""

from typing import NamedTuple

from games.display.amounts import percent
from games.engine.money import format_money
from games.selectors.coach.skill import FEWEST_ROUNDS, MeasuredMistakes
from games.simulator.tallies import Estimate
from games.simulator.trips import TripTally

from .fan_chart import FanChart, fan_chart
from .wording import Figure, Verdict, chance_figure, money_figure, whole_dollars


class Trip(NamedTuple):
    money: int
    bet: int
    hours: float
    pace: int

    @property
    def rounds(self) -> int:
        return round(self.hours * self.pace)


class Outcome(NamedTuple):
    title: str
    figures: list[Figure]
    story: str
    chart: FanChart


def verdict(perfect: TripTally, exact_edge: float) -> Verdict:
    """`exact_edge` is for the best play from a fresh shoe, and the book does no better."""
    if exact_edge < 0 or perfect.mean.high < 0:
        return Verdict(
            "warning",
            "On average you lose, even with perfect basic strategy.",
            "No way of betting changes that. Raising your bet after wins or losses changes only "
            "how the money goes.",
        )
    if perfect.mean.low > 0:
        headline = "With perfect basic strategy, these rules favour you."
        return Verdict("success", headline, "A single trip is still mostly luck.")
    headline = "With perfect basic strategy, this game is close to even."
    return Verdict("info", headline, "The simulation cannot tell whether it wins or loses.")


def about_mistakes(measured: MeasuredMistakes | None) -> str:
    if measured is None:
        return f"Play {FEWEST_ROUNDS} rounds here, and your own mistakes will show beside this."
    lately = f"In your last {measured.rounds:,} rounds here"
    if round(measured.cost.value, 4) <= 0:
        return f"{lately} you did at least as well as basic strategy, so this is your trip too."
    cost = f"{percent(measured.cost.value, 2)} ± {percent(measured.cost.margin, 2)}"
    return f"{lately}, leaving basic strategy cost you {cost} of each bet."


def outcomes(trip: Trip, tallies: dict[str, TripTally]) -> list[Outcome]:
    """By title. Their charts share one scale."""
    fans = {title: tally.fan * trip.bet for title, tally in tallies.items()}
    lowest = min(fan.min() for fan in fans.values())
    highest = max(fan.max() for fan in fans.values())
    return [
        Outcome(
            title,
            _figures(trip, tally),
            _story(trip, tally),
            fan_chart(fans[title], trip.rounds, trip.hours, (lowest, highest)),
        )
        for title, tally in tallies.items()
    ]


def _figures(trip: Trip, tally: TripTally) -> list[Figure]:
    hourly = tally.mean.times(trip.bet * trip.pace)
    if hourly.value > 0:
        money = money_figure("Win an hour", hourly)
    else:
        money = money_figure("Cost an hour", hourly.times(-1))
    return [
        chance_figure("Go broke", tally.ruin),
        chance_figure("Finish ahead", tally.ahead),
        money,
    ]


def _story(trip: Trip, tally: TripTally) -> str:
    worst, _, middle, _, best = tally.fan[:, -1] * trip.bet
    ending = "broke" if middle < trip.bet else f"with about {whole_dollars(middle)}"
    between = f"between about {whole_dollars(worst)} and {whole_dollars(best)}"
    spread = f", and 9 in 10 end {between}" if best >= trip.bet else ""
    return (
        f"You run out of money {_how_often(tally.ruin)}, and leave with more than your "
        f"{format_money(trip.money)} {_how_often(tally.ahead)}. "
        f"A typical trip ends {ending}{spread}."
    )


def _how_often(share: Estimate) -> str:
    if share.value < 0.001:
        return "hardly ever"
    if share.value > 0.95:
        return "on nearly every trip"
    if share.value < 0.15:
        return f"on about 1 trip in {round(1 / share.value)}"
    return f"on about {round(10 * share.value)} trips in 10"
