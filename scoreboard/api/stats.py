from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework.fields import BooleanField, CharField, FloatField, IntegerField, ReadOnlyField
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import ViewSet
from games.api.openapi.schema import query_parameters
from games.api.serializing import ReplySerializer
from games.forms.my_play import PlayFilter
from scoreboard.forms import BoardFilter
from scoreboard.leaderboards import read_leaderboard
from scoreboard.stats import Selection


class Stats(ReplySerializer):
    rounds = IntegerField()
    wins = IntegerField(help_text="Hands, like losses and pushes.")
    losses = IntegerField()
    pushes = IntegerField()
    wagered = IntegerField(help_text="Every stake: bets, doubles, splits and insurance.")
    net = IntegerField()
    initial_bets = IntegerField()
    biggest_win = IntegerField()
    blackjacks = IntegerField()
    busts = IntegerField()
    doubles = IntegerField()
    splits = IntegerField()
    surrenders = IntegerField()
    insurances = IntegerField()
    insurance_net = IntegerField()
    streak = IntegerField(help_text="Rounds won in a row now or, if negative, lost.")
    longest_wins = IntegerField()
    longest_losses = IntegerField()
    decisions = IntegerField()
    mistakes = IntegerField()
    accuracy = FloatField(allow_null=True)
    house_edge = FloatField(help_text="What the rules expect from the initial bets, in cents.")
    decisions_value = FloatField(help_text="What the decisions added to the book's, in cents.")
    dealer_blackjacks = IntegerField()
    blackjacks_expected = FloatField(help_text="For the player and the dealer alike.")


@extend_schema_field({"type": "number"})
class Number(ReadOnlyField):
    """Cents stay integers."""


class Place(ReplySerializer):
    rank = IntegerField()
    name = CharField()
    value = Number(
        help_text="Winnings less open stakes in cents, or bets given up in 100 decisions."
    )


class Leaderboard(ReplySerializer):
    board = CharField()
    period = CharField()
    bots = BooleanField()
    min_rounds = IntegerField()
    results = Place(many=True)
    you = Place(allow_null=True)


class StatsViewSet(ViewSet):
    """Your play. Narrow it by `casino`, and by `period`: `today`, `7d`, `30d` or `all`.

    The days `since` and `until` take the period's place.
    Days are UTC's, or those of the time zone `tz`.
    """

    title = "Statistics"
    list_gives_one_object = True

    @extend_schema(responses=Stats, parameters=query_parameters(PlayFilter))
    def list(self, request: Request) -> Response:
        form = PlayFilter(request.query_params)
        self.require_valid(form)
        selection = Selection.of(self.player, form.cleaned_data["casino"], form.when)
        return self.reply(Stats, selection.figures())


class LeaderboardViewSet(ViewSet):
    """The top 50 registered players, and your own place.

    `board` is `winnings` or `skill`, `period` is `week` or `all`, and `bots=true` ranks the bots.
    `min_rounds` leaves out those with fewer rounds in the period.
    """

    title = "Leaderboard"
    permission_classes = (AllowAny,)
    list_gives_one_object = True

    @extend_schema(responses=Leaderboard, parameters=query_parameters(BoardFilter))
    def list(self, request: Request) -> Response:
        form = BoardFilter(request.query_params)
        self.require_valid(form)
        return self.reply(Leaderboard, read_leaderboard(form.for_api(), self.viewer))
