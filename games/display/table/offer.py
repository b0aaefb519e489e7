"""The amounts on the bet form."""

from dataclasses import dataclass

from games.engine.bet_limits import BetLimits
from games.engine.money import format_money
from games.selectors.public.round import SeatView
from games.selectors.public.table import YouView


@dataclass(frozen=True)
class Offer:
    """An amount that the table would refuse is None."""

    suggested: int
    repeat: int | None
    twice: int | None
    most: int
    why_no_more: str


def offer_for(limits: BetLimits, you: YouView, last_play: SeatView | None) -> Offer:
    most = you.balance
    why_no_more = f"You have only {format_money(most)}."
    if limits.max_bet is not None and limits.max_bet < most:
        most = limits.max_bet
        why_no_more = f"The maximum bet here is {format_money(most)}."

    def if_accepted(amount: int) -> int | None:
        return amount if limits.min_bet <= amount <= most else None

    repeat = if_accepted(last_play.bet) if last_play else None
    suggested = repeat or limits.min_bet
    return Offer(suggested, repeat, if_accepted(2 * suggested), most, why_no_more)
