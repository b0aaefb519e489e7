"""Hosting a table, and the settings offered at one."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from games.engine.errors import Invalid
from games.engine.rules import MAX_SEATS
from games.engine.shoe import check_shoe_fits, most_seats
from games.models import Game, Player
from games.services.table.seating import check_computers_fit
from games.strategy.counting import SYSTEM_CHOICES

from .game import GameForm
from .nicknames import NicknameField

WHO_PLAYS = ("nickname", "seats", "computers", "listed")


class HostForm(GameForm):
    seats = forms.TypedChoiceField(
        help_text="Yours is one of them.",
        coerce=int,
        choices=[(1, "Just me"), *((n, f"{n} players") for n in range(2, MAX_SEATS + 1))],
    )
    computers = forms.TypedChoiceField(
        help_text="They play basic strategy, and give way to a person.",
        coerce=int,
        required=False,
        choices=[(0, "None"), *((n, str(n)) for n in range(1, MAX_SEATS))],
    )
    listed = forms.BooleanField(
        label="List it in the lobby",
        help_text="Anyone may then join. Otherwise only those who have the link can.",
        required=False,
    )

    def __init__(
        self, data: dict[str, str] | None = None, *, start: Game, host: Player | None = None
    ) -> None:
        super().__init__(data, start=start)
        self.initial["seats"] = most_seats(start.rules)
        if host is None or host.is_guest:
            nickname = NicknameField(initial=host.nickname if host else "")
            nickname.player = host
            self.fields["nickname"] = nickname

    def carry_over(self, answers: Mapping[str, Any]) -> None:
        """Keeps who plays when another casino is picked, whose rules and limits start afresh."""
        self.initial.update({name: answers[name] for name in WHO_PLAYS if name in answers})

    @property
    def has_game_errors(self) -> bool:
        return any(name not in WHO_PLAYS for name in self.errors)

    def clean(self) -> dict[str, Any]:
        chosen = super().clean()
        if self.errors:
            return chosen
        chosen["computers"] = chosen["computers"] or 0  # A form from before them leaves it out.
        if chosen["seats"] == 1:
            chosen["listed"] = False
        try:
            check_computers_fit(chosen["computers"], chosen["seats"])
            check_shoe_fits(self.rules, chosen["seats"])
        except Invalid as error:
            self.add_error("computers" if error.field == "computers" else None, str(error))
        return chosen


class CoachForm(forms.Form):
    coach = forms.ChoiceField(choices=Player.Coach.choices)
    shows_count = forms.BooleanField(required=False)
    count_system = forms.ChoiceField(choices=SYSTEM_CHOICES, required=False)


def number_in(form: QueryDict, name: str) -> int | None:
    """A seat's number or key, which a button sends. None if it is missing or is not a number."""
    text = form.get(name, "")
    return int(text) if re.fullmatch("[0-9]{1,18}", text) else None
