"""Cards and hands as markup."""

from collections.abc import Sequence
from functools import cache

from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from games.engine import cards as counting
from games.engine.cards import Card, Cards, card_name
from games.selectors.public.cards import CardView, HandView

FACE_DOWN = "face-down card"


@cache
def card(code: Card | None) -> SafeString:
    name = card_name(code) if code else FACE_DOWN
    return format_html(
        '<span class="card" role="img" aria-label="{}">{}</span>', name, _art(code or "back")
    )


def mini(codes: Sequence[Card | None]) -> SafeString:
    """Small cards for a list. None is a card face down."""
    drawn = format_html_join("", "{}", ([card(code)] for code in codes))
    return format_html('<span class="mini">{}</span>', drawn)


def cards(hand: HandView, knows_blackjack: bool = True) -> SafeString:
    """Each card says when it was dealt and what total it made, so the browser can animate it."""
    showing = hand.showing
    can_be_blackjack = knows_blackjack and not hand.is_split
    laid = [
        _card_on_felt(each, showing[: index + 1], can_be_blackjack)
        for index, each in enumerate(hand.laid)
    ]
    if len(laid) > 1 and (hand.laid[1].code is None or hand.laid[1].turned):
        laid.insert(0, laid.pop(1))  # The hole card lies on the left, underneath.
    return mark_safe(f'<div class="cards">{"".join(laid)}</div>')


def total(hand: HandView, knows_blackjack: bool = True) -> SafeString:
    note = _note(hand.showing, knows_blackjack and not hand.is_split)
    points = hand.total or ""
    empty = "" if points else " data-empty"
    return mark_safe(
        f'<p class="total" data-note="{note}"{empty}><small>{note}</small> <b>{points}</b></p>'
    )


def _card_on_felt(view: CardView, so_far: Cards, can_be_blackjack: bool) -> str:
    """The markup holds only numbers and the names of cards, so there is nothing to escape."""
    name = FACE_DOWN
    art = _art("back")
    attributes = f'data-beat="{view.beat:d}"'
    if view.code:
        name = card_name(view.code)
        art = _art(view.code)
        attributes += f' data-total="{counting.total(so_far)}"'
        note = _note(so_far, can_be_blackjack)
        if note:
            attributes += f' data-note="{note}"'
    if view.turned:
        attributes += f' data-turned="{view.turned:d}"'
        art += _art("back")
    return f'<span class="card" role="img" aria-label="{name}" {attributes}>{art}</span>'


def _note(showing: Cards, can_be_blackjack: bool) -> str:
    """The word beside a total."""
    if len(showing) < 2:
        return ""
    points = counting.total(showing)
    if points > 21:
        return "Bust"
    if points == 21:
        return "Blackjack" if can_be_blackjack and len(showing) == 2 else ""
    return "soft" if counting.is_soft(showing) else ""


@cache
def _art(name: str) -> SafeString:
    return format_html(
        '<svg viewBox="0 0 100 140" aria-hidden="true"><use href="{}#card-{}"/></svg>',
        static("cards/deck.svg"),
        name,
    )
