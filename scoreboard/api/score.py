from collections.abc import Sequence
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import ViewSet
from games.api.forms import BrowsableForm
from games.api.openapi import examples
from scoreboard.score import RESULTS, post_result, read_score

BAD_RESULT = 'The result must be "player", "dealer" or "push".'

WIN = examples.sent("A win", {"result": "player"})
SCORE = examples.received("Three hands", {"player": 1, "dealer": 2, "push": 0})


class Score(serializers.Serializer[Any]):
    player = serializers.IntegerField()
    dealer = serializers.IntegerField()
    push = serializers.IntegerField()


class ResultSerializer(serializers.Serializer[Any]):
    result = serializers.ChoiceField(
        RESULTS,
        help_text="Who won the hand.",
        error_messages=dict.fromkeys(["required", "null", "invalid_choice"], BAD_RESULT),
    )

    default_error_messages = {"invalid": BAD_RESULT}


class ScoreViewSet(ViewSet):
    """Wins, losses and pushes. Signed in, you get your own: hands played here plus results posted.
    Callers without credentials share one public tally.

    Posted results never reach a wallet, the statistics or a leaderboard.
    """

    title = "Score"
    permission_classes = (AllowAny,)
    list_gives_one_object = True

    @extend_schema(responses=Score, examples=[SCORE])
    def list(self, request: Request) -> Response:
        return Response(read_score(self.viewer))

    @extend_schema(request=ResultSerializer, responses={200: Score}, examples=[WIN, SCORE])
    def create(self, request: Request) -> Response:
        result = self.validated_input(ResultSerializer)["result"]
        return Response(post_result(self.viewer, result))

    def browsable_forms(self, data: Any) -> Sequence[BrowsableForm]:
        return [BrowsableForm("Post a result", self.request.path, ResultSerializer)]
