"""Money, counts and shares as the pages show them."""

from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.engine.bet_limits import BetLimits
from games.engine.money import format_money
from games.engine.rules import Rules
from games.models import Player
from games.selectors.wallet import balance_of


def money(cents: int) -> str:
    return format_money(cents)


@lru_cache(1024)
def gain(cents: int) -> SafeString:
    return unbroken(format_money(cents, signed=True))


def unbroken(amount: str) -> SafeString:
    """Keeps an amount on one line. A break after the minus would make a loss read as a gain."""
    return format_html("<bdi>{}</bdi>", amount)


def unsigned_count(number: int) -> str:
    return f"{abs(number):,}"


def signed(count: float) -> str:
    """A count or a tag: `+2`, `−0.5` or `0`."""
    return f"{count:+g}".replace("-", "−") if count else "0"


def percent(share: float, places: int = 1) -> str:
    return f"{share:z.{places}%}".replace("-", "−")


def unsigned_money(cents: int) -> str:
    return format_money(abs(cents))


def trend(cents: int | None) -> str:
    """The CSS class that colours an amount won or lost."""
    if not cents:
        return "level"
    return "up" if cents > 0 else "down"


def balance(player: Player) -> str:
    return format_money(balance_of(player))


def limits(bets: BetLimits) -> str:
    if not bets.has_stakes:
        return "No stakes"
    top = "and up" if bets.max_bet is None else f"to {format_money(bets.max_bet)}"
    return f"{format_money(bets.min_bet)} {top}"


def odds(rules: Rules) -> str:
    return rules.blackjack_pays.replace(":", " to ")
