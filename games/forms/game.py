"""A casino's game with any changes to its rules and limits."""

from typing import Any

from games.engine.bet_limits import BetLimits
from games.engine.errors import Invalid
from games.engine.money import format_money
from games.engine.rules import Rules
from games.models import Game

from .fields import DollarsField
from .idle_rules import rules_in_effect
from .rules import RulesForm


class GameForm(RulesForm):
    """It begins as the game `start`. Once it is valid, `game` becomes the one chosen."""

    min_bet = DollarsField(
        label="Minimum bet",
        help_text="The least that you may bet on a round, from $1.",
        required=False,
    )
    max_bet = DollarsField(
        label="Maximum bet", help_text="The most. Leave it empty for no limit.", required=False
    )

    def __init__(self, data: dict[str, str] | None = None, *, start: Game) -> None:
        self.game = start
        self.casino = start.casino
        if data is not None:
            # A form from before tables had their own limits means the casino's.
            data = _typed_limits(self.casino.limits) | data
        super().__init__(data, initial=answers_for(start))
        self.fields["max_bet"].widget.attrs["placeholder"] = "No limit"
        if not self.casino.has_stakes:
            self.fields["min_bet"].widget.attrs |= {
                "placeholder": "No stakes",
                "class": "optional-stakes",
            }

    def has_stakes(self) -> bool:
        return self.casino.has_stakes or self.cleaned_data.get("min_bet") is not None

    def first_problem(self) -> str:
        """For the placard, which is far from the field and has room for only one."""
        name, problems = next(iter(self.errors.items()))
        if name in self.fields:
            return f"{self[name].label}: {problems[0]}"
        return str(problems[0])

    def clean(self) -> dict[str, Any]:
        chosen = super().clean()
        if not self.errors:
            try:
                self.game = Game.at(self.casino, self._chosen_rules(), self._chosen_limits())
            except Invalid as error:
                self.add_error(error.field, str(error))
        return chosen

    def _chosen_rules(self) -> Rules:
        """A casino may have rules without effect. Dropping them must not make its game custom."""
        house_rules = self.casino.house_rules
        is_unchanged = self.rules == rules_in_effect(house_rules, self.has_stakes())
        return house_rules if is_unchanged else self.rules

    def _chosen_limits(self) -> BetLimits:
        min_bet = self.cleaned_data["min_bet"]
        max_bet = self.cleaned_data["max_bet"]
        if min_bet is not None:
            return BetLimits(min_bet, max_bet)
        if self.casino.has_stakes or max_bet is not None:
            raise Invalid("Enter a minimum bet, from $1.", "min_bet")
        return self.casino.limits


def answers_for(game: Game) -> dict[str, Any]:
    """What fills in a `GameForm` with this game."""
    return game.rules.as_dict() | _typed_limits(game.limits)


def _typed_limits(limits: BetLimits) -> dict[str, str]:
    if not limits.has_stakes:
        return {"min_bet": "", "max_bet": ""}
    return {"min_bet": _typed(limits.min_bet), "max_bet": _typed(limits.max_bet)}


def _typed(cents: int | None) -> str:
    return "" if cents is None else format_money(cents).removeprefix("$")
