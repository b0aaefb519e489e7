"""The bodies of the play API's commands. Their values are the services' to judge."""

from typing import Any

from rest_framework import serializers

from games.engine.money import MAX_AMOUNT
from games.engine.moves import Action
from games.engine.rules import MAX_SEATS
from games.models import Casino

from .fields import RulesField


class NewTable(serializers.Serializer[Any]):
    casino = serializers.SlugField(help_text="A slug from /api/casinos/.")
    seats = serializers.IntegerField(default=1, min_value=1, max_value=MAX_SEATS)
    rules = RulesField(
        default=dict,
        allow_null=True,
        help_text="Laid over the casino's. A difference makes the table custom.",
    )
    listed = serializers.BooleanField(default=False, help_text="Show it in the lobby.")

    def validate_casino(self, slug: str) -> Casino:
        casinos = {casino.slug: casino for casino in Casino.objects.all()}
        if slug not in casinos:
            raise serializers.ValidationError(f"The casinos are {', '.join(casinos)}.")
        return casinos[slug]


def _step() -> serializers.CharField:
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
    step = _step()


class Act(serializers.Serializer[Any]):
    action = serializers.ChoiceField(
        [action.value for action in Action],
        help_text="One of `you.legal`.",
        error_messages={"invalid_choice": f"The actions are {', '.join(Action)}."},
    )
    amount = serializers.IntegerField(
        default=None, allow_null=True, help_text="With `insure` only: up to half the bet, in cents."
    )
    step = _step()

    def validate(self, body: dict[str, Any]) -> dict[str, Any]:
        if body["action"] != Action.INSURE:
            return body | {"amount": 0}
        if body["amount"] is None:
            raise serializers.ValidationError({"amount": "Say how much to insure for, in cents."})
        return body
