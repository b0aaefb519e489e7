"""Money, cards and rules as the pages show them."""

from collections.abc import Sequence
from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from games.engine import cards as counting
from games.engine.cards import Card, Cards, card_name
from games.engine.money import format_money
from games.engine.rules import Rules
from games.models import Casino, Player
from games.selectors.felt import CardView, HandView
from games.selectors.wallet import balance_of

register = template.Library()

FACE_DOWN = "face-down card"


@register.filter
def money(cents: int) -> str:
    return format_money(cents)


@register.filter
def gain(cents: int) -> SafeString:
    return unbroken(format_money(cents, signed=True))


@register.filter
def unbroken(amount: str) -> SafeString:
    """A line could otherwise break after the minus, and a loss would read as a gain."""
    return format_html("<bdi>{}</bdi>", amount)


@register.filter
def count(number: int) -> str:
    return f"{abs(number):,}"


@register.filter
def percent(share: float, places: int = 1) -> str:
    return f"{share:z.{places}%}".replace("-", "−")


@register.filter
def size(cents: int) -> str:
    return format_money(abs(cents))


@register.filter
def trend(cents: int | None) -> str:
    """The class that colours an amount won or lost."""
    return "level" if not cents else "up" if cents > 0 else "down"


@register.filter
def balance(player: Player) -> str:
    return format_money(balance_of(player))


@register.filter
def limits(casino: Casino) -> str:
    if not casino.has_stakes:
        return "No stakes"
    top = "and up" if casino.max_bet is None else f"to {format_money(casino.max_bet)}"
    return f"{format_money(casino.min_bet)} {top}"


@register.filter
def odds(rules: Rules) -> str:
    return rules.blackjack_pays.replace(":", " to ")


@register.simple_tag
@cache
def card(code: Card | None) -> SafeString:
    name = card_name(code) if code else FACE_DOWN
    return format_html(
        '<span class="card" role="img" aria-label="{}">{}</span>', name, _art(code or "back")
    )


@register.simple_tag
def mini(codes: Sequence[Card | None]) -> SafeString:
    """Small cards for a list. None is a card face down."""
    return format_html(
        '<span class="mini">{}</span>', format_html_join("", "{}", zip(map(card, codes)))
    )


@register.simple_tag
def cards(hand: HandView) -> SafeString:
    """Each card carries its beat and the total it makes, which the browser shows as it deals."""
    showing = hand.showing
    laid = [_laid(each, showing[: index + 1]) for index, each in enumerate(hand.laid)]
    if len(laid) > 1 and (hand.laid[1].code is None or hand.laid[1].turned):
        laid[:2] = laid[1], laid[0]  # The hole card lies on the left, underneath.
    return mark_safe(f'<div class="cards">{"".join(laid)}</div>')


@register.simple_tag
def total(hand: HandView) -> SafeString:
    soft, points = _soft_mark(hand.showing), hand.total or ""
    return mark_safe(f'<p class="total"{soft}><small>soft </small><b>{points}</b></p>')


def _laid(view: CardView, so_far: Cards) -> str:
    """Made of numbers and the deck's own names, so there is nothing to escape."""
    name, facts, art = FACE_DOWN, f'data-beat="{view.beat:d}"', _art("back")
    if view.code:
        name, art = card_name(view.code), _art(view.code)
        facts += f' data-total="{counting.total(so_far)}"{_soft_mark(so_far)}'
    if view.turned:
        facts, art = f'{facts} data-turned="{view.turned:d}"', art + _art("back")
    return f'<span class="card" role="img" aria-label="{name}" {facts}>{art}</span>'


def _soft_mark(showing: Cards) -> str:
    soft = len(showing) > 1 and counting.is_soft(showing) and counting.total(showing) < 21
    return " data-soft" if soft else ""


@cache
def _art(name: str) -> SafeString:
    return format_html(
        '<svg viewBox="0 0 100 140" aria-hidden="true"><use href="{}#card-{}"/></svg>',
        static("cards/deck.svg"),
        name,
    )
