"""A player's rounds, newest first."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any

from django import forms
from django.db.models import Exists, OuterRef, QuerySet

from games.engine.state import Outcome
from games.models import Bet, Casino, Hand, Player, Round

from .pages import Pages
from .periods import DayField, ZoneField, start_of
from .snapshot import snapshot
from .state import RoundState, round_state, with_play

BATCH = 100


class CasinoField(forms.ModelChoiceField[Casino]):
    def __init__(self) -> None:
        super().__init__(
            Casino.objects.all(),
            to_field_name="slug",
            empty_label="All casinos",
            required=False,
            error_messages={"invalid_choice": "There is no such casino."},
        )


class HistoryFilter(forms.Form):
    casino = CasinoField()
    outcome = forms.ChoiceField(
        choices=[("", "Any outcome"), *((each.value, each.title()) for each in Outcome)],
        required=False,
    )
    since = DayField(label="From", required=False)
    until = DayField(label="To", required=False)
    tz = ZoneField(required=False, widget=forms.HiddenInput)

    def clean(self) -> dict[str, Any]:
        since, until = map(self.cleaned_data.get, ("since", "until"))
        if since and until and since > until:
            self.add_error("until", "The last day is before the first.")
        return self.cleaned_data

    def bets_of(self, player: Player) -> QuerySet[Bet]:
        chosen = self.cleaned_data
        bets = Bet.objects.filter(player=player, round__isnull=False)
        if chosen["casino"]:
            bets = bets.filter(casino=chosen["casino"])
        if chosen.get("outcome"):
            hands = Hand.objects.filter(bet=OuterRef("pk"), outcome=chosen["outcome"])
            bets = bets.filter(Exists(hands))
        if chosen["since"]:
            bets = bets.filter(played_at__gte=start_of(chosen["since"], chosen["tz"]))
        if chosen["until"]:
            bets = bets.filter(played_at__lt=start_of(chosen["until"] + timedelta(1), chosen["tz"]))
        return bets


class HistoryPages(Pages):
    ordering = ("-played_at", "-pk")


def load_rounds(ids: Sequence[str | None]) -> list[RoundState]:
    with snapshot():
        rows = with_play(Round.objects.all()).in_bulk(ids)
    return [round_state(rows[each]) for each in ids]


def stream_rounds(rows: QuerySet[Any], time: str, round_id: str) -> Iterator[RoundState]:
    """Newest first, in constant memory. No query stays open while a slow reader takes a batch."""
    remaining = rows = rows.order_by(f"-{time}", "-pk")
    while batch := list(remaining.values_list(round_id, time, "pk")[:BATCH]):
        yield from load_rounds([each[0] for each in batch])
        _, moment, key = batch[-1]
        remaining = rows.filter(**{f"{time}__lte": moment}).exclude(**{time: moment}, pk__gte=key)
