"""What the routes of matches take and give. The services check the values."""

from typing import Any

from rest_framework import serializers
from rest_framework.fields import empty
from rest_framework.serializers import (
    BooleanField,
    CharField,
    DateField,
    DateTimeField,
    FloatField,
    IntegerField,
)

from games import models
from games.engine.rules import Rules
from games.services.matches.hosting import DEFAULT_CHIPS, DEFAULT_HOURS, DEFAULT_ROUNDS

from . import replies
from .commands import NamesACasino
from .fields import RulesField
from .serializing import Link, ReplySerializer, one_of

FORMATS = models.Match.Format.values
STATES = models.Match.State.values


class TrueUnlessSaid(BooleanField):
    """DRF would take a form that leaves the field out for an unticked box."""

    default_empty_html = empty


class Number(FloatField):
    """DRF would take `true` for 1."""

    def to_internal_value(self, data: Any) -> float:
        if isinstance(data, bool):
            self.fail("invalid")
        return super().to_internal_value(data)


class NewMatch(NamesACasino):
    format = serializers.ChoiceField(
        FORMATS, error_messages={"invalid_choice": f"The formats are {', '.join(FORMATS)}."}
    )
    rounds = IntegerField(default=DEFAULT_ROUNDS, help_text="1 to 100.")
    rules = RulesField(default=dict, allow_null=True, help_text="Laid over the casino's.")
    chips = IntegerField(default=DEFAULT_CHIPS, help_text="For `table`: each player's, in cents.")
    computers = IntegerField(default=0, help_text="For `table`: 0 to 4.")
    hours = Number(default=DEFAULT_HOURS, help_text="For `duplicate`: up to 168.")
    play = TrueUnlessSaid(default=True, help_text="Whether the host enters too.")

    def validate(self, body: dict[str, Any]) -> dict[str, Any]:
        if body["computers"] and body["format"] == models.Match.Format.DUPLICATE:
            raise serializers.ValidationError({"computers": "Only a table match has computers."})
        casino = body["casino"]
        rules = Rules.parse(casino.rules | (body["rules"] or {}))
        return body | {"game": models.Game.at(casino, rules)}


class MatchCode(serializers.Serializer[Any]):
    code = CharField(max_length=40, help_text="In either case, with or without spaces.")


class MatchStanding(ReplySerializer):
    rank = IntegerField(
        allow_null=True, help_text="Among people, or among bots. Null for an unranked host."
    )
    name = CharField(allow_null=True, help_text="Null for an entrant whom the daily does not name.")
    nickname = CharField(allow_null=True)
    bot = BooleanField(help_text="Entered or played with a token.")
    computer = BooleanField(source="is_computer")
    you = BooleanField(source="is_you")
    rounds = IntegerField(help_text="Settled.")
    net = IntegerField()
    given_up = FloatField(help_text="The sum of the grades' `cost`, in bets.")


class MatchEntry(ReplySerializer):
    table = CharField(allow_null=True, help_text="Where you play. Null until the start.")


class ListedMatch(ReplySerializer):
    id = CharField()
    url = Link("api:match-detail")
    format = one_of(FORMATS)
    state = one_of(STATES)
    day = DateField(allow_null=True, help_text="Set for a daily.")
    casino = CharField(source="game.casino.slug")
    rounds = IntegerField()
    host = BooleanField(source="is_host", help_text="Whether you are its host.")


class Match(ListedMatch):
    you = MatchEntry(allow_null=True)
    code = CharField(allow_null=True, help_text="To be read aloud. The daily has none.")
    rules = replies.Rules(source="game.rules")
    chips = IntegerField(help_text="What each entrant starts with.")
    ends_at = DateTimeField(allow_null=True)
    commitment = CharField(allow_null=True, help_text="A duplicate match's, for all its shoes.")
    server_seed = CharField(allow_null=True, help_text="Shown once it is finished.")
    rematch = CharField(allow_null=True)
    entrants = IntegerField()
    standings = MatchStanding(many=True, help_text="The first 100, and you.")


class MatchConflict(ReplySerializer):
    error = CharField()
    detail = CharField()
    match = Match()
    table = replies.Table(allow_null=True, help_text="Where you play or may watch, if anywhere.")
