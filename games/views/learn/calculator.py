from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape
from django.views.decorators.http import require_safe

from games.engine.cards import SUITS, Cards
from games.engine.errors import Invalid
from games.selectors.advice import advise
from games.strategy.chart import row_of
from games.strategy.position import (
    Position,
    check_playable,
    check_shoe_holds,
    parse_position,
    parse_ranks,
    without,
)
from games.templatetags.coaching import LABELS, edge_in_words
from games.views.rules_form import RulesForm

from .bars import EXAMPLE_BET, bars
from .casinos import chosen_casino

EXAMPLE = {"hand": "10 6", "up": "K"}
_TYPING = {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}


def _cards_field(label: str, help_text: str, required: bool = True) -> forms.CharField:
    widget = forms.TextInput(_TYPING)
    return forms.CharField(
        label=label, help_text=help_text, required=required, max_length=1600, widget=widget
    )


class CalculatorForm(RulesForm):
    position: Position

    hand = _cards_field("Your cards", "Such as A 7.")
    up = _cards_field("Dealer’s card", "The one face up.")
    seen = _cards_field(
        "Other cards seen", "Any dealt since the shuffle. Empty is a fresh shoe.", required=False
    )

    def card_fields(self) -> list[forms.BoundField]:
        return [self["hand"], self["up"], self["seen"]]

    def clean(self) -> dict[str, Any]:
        typed = super().clean()
        if not self.errors:
            try:
                self.position = self._position(typed["hand"], typed["up"], typed["seen"])
            except Invalid as error:
                self.add_error(error.field, str(error))
        return typed

    def _position(self, hand: str, up: str, seen: str) -> Position:
        fresh = parse_position(self.rules, hand, up)
        unseen = without(fresh.unseen, parse_ranks(seen, "seen"))
        check_shoe_holds(self.rules, unseen, "seen")
        position = Position(self.rules, fresh.hand, fresh.up, unseen)
        check_playable(position, "seen")
        return position


@require_safe
def calculator(request: HttpRequest) -> HttpResponse:
    # A browser leaves out the switches that are off, so only a link gets the casino's rules.
    sent = request.GET.dict()
    form = CalculatorForm(
        sent if "decks" in sent else chosen_casino(request).house_rules.as_dict() | EXAMPLE | sent
    )
    context = _answer(form) if form.is_valid() else {}
    return render(request, "learn/calculator.html", {"form": form, **context})


def _answer(form: CalculatorForm) -> dict[str, Any]:
    position, typed = form.position, form.cleaned_data
    advice = advise(position)
    up, *hand = _as_cards(f"{typed['up']} {typed['hand']}")
    return {
        "hand": hand,
        "up": up,
        "holding": row_of(position.hand, may_split=False).name,
        "best": LABELS[advice.best],
        "book": LABELS[advice.book],
        "bars": bars(advice.values, advice.book, EXAMPLE_BET, advice.approximate),
        "dealer_bust": f"{advice.dealer_bust:.1%}",
        "edge": edge_in_words(position.rules),
    }


def _as_cards(text: str) -> Cards:
    """Valid text as cards to draw, in the suits typed or else in each suit by turns."""
    words = text.upper().replace("10", "T").replace(",", " ").split()
    return tuple((word + SUITS[index % len(SUITS)])[:2] for index, word in enumerate(words))


@require_safe
def edge(request: HttpRequest) -> HttpResponse:
    """For a rules form, as it is filled in."""
    form = RulesForm(request.GET)
    said = (
        edge_in_words(form.rules)
        if form.is_valid()
        else " ".join(map(str, form.non_field_errors()))
    )
    return HttpResponse(escape(said))
