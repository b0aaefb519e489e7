"""Hosting a match of either format."""

from typing import Any

from django import forms

from games.engine.money import format_money
from games.engine.rules import MAX_SEATS
from games.models import Casino, Game, Player
from games.selectors.my_game import game_of

from .nicknames import NicknameField

MY_GAME = "(mine)"  # No casino's slug can be this.


class MatchForm(forms.Form):
    """Once it is valid, `game` is a `Game` in its cleaned data."""

    game = forms.ChoiceField()
    rounds = forms.TypedChoiceField(
        coerce=int,
        choices=[(rounds, str(rounds)) for rounds in (10, 20, 30)],
        initial=20,
        widget=forms.RadioSelect,
    )

    def __init__(self, data: Any, host: Player | None) -> None:
        super().__init__(data, label_suffix="")
        self.games = _games_for(host)
        game_field = self.fields["game"]
        assert isinstance(game_field, forms.ChoiceField)
        game_field.choices = [(key, _label(key, game)) for key, game in self.games.items()]
        if host is None or host.is_guest:
            nickname = NicknameField(
                label="Your nickname",
                help_text="What the others call you.",
                initial=host.nickname if host else "",
            )
            nickname.player = host
            self.fields["nickname"] = nickname

    def clean_game(self) -> Game:
        return self.games[self.cleaned_data["game"]]


class TableMatchForm(MatchForm):
    computers = forms.TypedChoiceField(
        help_text="They play basic strategy. You can add or remove them until the start.",
        coerce=int,
        choices=[(count, str(count)) for count in range(MAX_SEATS)],
        initial=0,
        widget=forms.RadioSelect,
    )


class DuplicateMatchForm(MatchForm):
    hours = forms.TypedChoiceField(
        label="Time to play",
        help_text="Counted from the start. You can end it sooner.",
        coerce=float,
        choices=[
            (0.25, "15 minutes"),
            (0.5, "30 minutes"),
            (1, "1 hour"),
            (24, "1 day"),
            (168, "7 days"),
        ],
        initial=24,
    )
    play = forms.BooleanField(label="I play too", required=False, initial=True)


def _games_for(host: Player | None) -> dict[str, Game]:
    """The host's own comes first. A game without stakes is left out: it has no chips to win."""
    games = {MY_GAME: game_of(host)}
    games |= {casino.slug: Game.at(casino) for casino in Casino.objects.all()}
    return {key: game for key, game in games.items() if game.limits.has_stakes}


def _label(key: str, game: Game) -> str:
    if key == MY_GAME:
        return f"My game: {game.name}"
    return f"{game.name}, from {format_money(game.limits.min_bet)}"
