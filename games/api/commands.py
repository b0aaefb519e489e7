"""The bodies of the play API's commands. The services check their values against the rules."""

from typing import Any

from rest_framework import serializers
from rest_framework.utils.html import is_html_input

from games.engine.bet_limits import BetLimits
from games.engine.money import MAX_AMOUNT
from games.engine.moves import Action
from games.engine.rules import MAX_SEATS, Rules
from games.models import Casino, Game, Table

from .fields import RulesField


class Me(serializers.Serializer[Any]):
    nickname = serializers.CharField(
        required=False,
        allow_null=True,
        allow_blank=True,
        trim_whitespace=False,
        help_text="1 to 16 characters of any script. Null or a blank clears it.",
    )


class NamesACasino(serializers.Serializer[Any]):
    casino = serializers.SlugField(help_text="A slug from /api/casinos/.")

    def validate_casino(self, slug: str) -> Casino:
        casinos = {casino.slug: casino for casino in Casino.objects.all()}
        if slug not in casinos:
            raise serializers.ValidationError(f"The casinos are {', '.join(casinos)}.")
        return casinos[slug]


class NewTable(NamesACasino):
    seats = serializers.IntegerField(default=1, min_value=1, max_value=MAX_SEATS)
    rules = RulesField(
        default=dict,
        allow_null=True,
        help_text="Laid over the casino's. A difference makes the table custom.",
    )
    min_bet = serializers.IntegerField(
        required=False,
        allow_null=True,
        help_text="Whole dollars from $1, in cents. The casino's if left out.",
    )
    max_bet = serializers.IntegerField(
        required=False,
        allow_null=True,
        help_text="The casino's if left out. In JSON, null is no limit.",
    )
    listed = serializers.BooleanField(default=False, help_text="Show it in the lobby.")
    computers = serializers.IntegerField(
        default=0, min_value=0, help_text="How many of the other seats computer players fill."
    )

    def validate(self, body: dict[str, Any]) -> dict[str, Any]:
        casino = body["casino"]
        rules = Rules.parse(casino.rules | (body["rules"] or {}))
        game = Game.at(casino, rules, self._limits(casino, body))
        return {
            "game": game,
            "seats": body["seats"],
            "listed": body["listed"],
            "computers": body["computers"],
        }

    def _limits(self, casino: Casino, body: dict[str, Any]) -> BetLimits:
        min_bet = body.get("min_bet")
        if min_bet is None:
            min_bet = casino.min_bet
        max_bet = body.get("max_bet")
        # In JSON, null is no limit. A form has no null, so there it is a box left empty.
        is_null = "max_bet" in body and not is_html_input(self.initial_data)
        if max_bet is not None or is_null:
            return BetLimits(min_bet, max_bet)
        if min_bet and not casino.has_stakes:  # Such a casino has no maximum to pass on.
            return BetLimits(min_bet, None)
        return BetLimits(min_bet, casino.max_bet)


def _step_field() -> serializers.CharField:
    return serializers.CharField(
        default=None,
        allow_null=True,
        allow_blank=True,
        help_text="From `you.step`. With it, the command is carried out at most once.",
    )


class Bet(serializers.Serializer[Any]):
    amount = serializers.IntegerField(max_value=MAX_AMOUNT, help_text="Whole dollars, in cents.")
    client_seed = serializers.CharField(
        default="",
        allow_null=True,
        allow_blank=True,
        trim_whitespace=False,
        help_text="Up to 64 of A-Z a-z 0-9 _ -. It goes into the shuffle if this bet opens a shoe.",
    )
    step = _step_field()


class Act(serializers.Serializer[Any]):
    action = serializers.ChoiceField(
        [action.value for action in Action],
        help_text="One of `you.legal`.",
        error_messages={"invalid_choice": f"The actions are {', '.join(Action)}."},
    )
    amount = serializers.IntegerField(
        default=None, allow_null=True, help_text="With `insure` only: up to half the bet, in cents."
    )
    step = _step_field()

    def validate(self, body: dict[str, Any]) -> dict[str, Any]:
        if body["action"] != Action.INSURE:
            return body | {"amount": 0}
        if body["amount"] is None:
            raise serializers.ValidationError({"amount": "Say how much to insure for, in cents."})
        return body


class AddComputer(serializers.Serializer[Any]):
    seat = serializers.IntegerField(
        default=None,
        allow_null=True,
        help_text="The first free one if left out. With it, a repeat adds no second computer.",
    )


class RemoveComputer(serializers.Serializer[Any]):
    seat = serializers.IntegerField()


class RemovePlayer(serializers.Serializer[Any]):
    key = serializers.IntegerField(help_text="From `players`.")


class Entry(serializers.Serializer[Any]):
    entry = serializers.ChoiceField(
        Table.Entry.values,
        help_text="Who may sit down.",
        error_messages={"invalid_choice": f"It is one of {', '.join(Table.Entry.values)}."},
    )
