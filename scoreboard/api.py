from collections.abc import Sequence
from typing import Any

from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import ViewSet
from games.api.forms import Form

from .score import RESULTS, post_result, read_score

WHICH = 'The result must be "player", "dealer" or "push".'


class ResultSerializer(serializers.Serializer[Any]):
    result = serializers.ChoiceField(
        RESULTS,
        help_text="Who won the hand.",
        error_messages=dict.fromkeys(["required", "null", "invalid_choice"], WHICH),
    )

    default_error_messages = {"invalid": WHICH}


class ScoreViewSet(ViewSet):
    """Wins, losses and pushes. Signed in, you get your own: hands played here plus results posted.
    Callers without credentials share one public tally.

    Posted results never reach a wallet, the statistics or a leaderboard.
    """

    title = "Score"
    permission_classes = (AllowAny,)

    def list(self, request: Request) -> Response:
        return Response(read_score(self.viewer))

    def create(self, request: Request) -> Response:
        return Response(post_result(self.viewer, self.parse(ResultSerializer)["result"]))

    def forms(self, data: Any) -> Sequence[Form]:
        return [Form("Post a result", self.request.path, ResultSerializer)]
