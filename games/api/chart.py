import json
from collections.abc import Sequence
from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine.rules import Rules
from games.selectors.coach.books import book_for
from games.strategy.chart import CELLS

from .base import ViewSet
from .fields import RulesField
from .forms import BrowsableForm

EXAMPLE = {"rules": {"decks": 6, "hit_soft_17": True, "surrender": True}}
NO_INDICES = "This site has no indices for a count. Leave count out to get the chart."


class ChartQuestionSerializer(serializers.Serializer[Any]):
    rules = RulesField(
        required=False, allow_null=True, help_text="The rules that differ from the defaults."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        # Ignoring it would look like an answer: that the count changes no play.
        if self.initial_data.get("count") not in (None, ""):
            raise serializers.ValidationError({"count": NO_INDICES})
        return attrs


class ChartSerializer(serializers.Serializer[Any]):
    player_ev = serializers.FloatField(
        help_text="A round’s expected net per unit of the bet, from a fresh shoe, with the best "
        "play and no insurance. The house edge is its negative."
    )
    chart = serializers.DictField(
        child=serializers.CharField(),
        help_text="The play on two cards, by cell: `hit`, `stand`, `double`, `split` or "
        "`surrender`. Rules without splitting have no cells for pairs.",
    )


class ChartViewSet(ViewSet):
    """Basic strategy and the player's edge, for any rules.

    A cell's key is the hand and the dealer's up card, such as hard16-10, soft18-1 or pair8-6.
    An ace is 1.
    """

    title = "Chart"
    permission_classes = (AllowAny,)
    rate_limits = {"create": "advice"}

    @extend_schema(exclude=True)
    def list(self, request: Request) -> Response:
        return Response({"detail": "POST rules like these.", "example": EXAMPLE})

    @extend_schema(
        summary="Work out basic strategy for a rule set",
        request=ChartQuestionSerializer,
        responses={200: ChartSerializer},
        examples=[OpenApiExample("Six decks with surrender", EXAMPLE, request_only=True)],
    )
    def create(self, request: Request) -> Response:
        question = self.validated_input(ChartQuestionSerializer)
        self.changes = question.get("rules") or {}  # The browsable API's form shows them again.
        book = book_for(Rules.parse(self.changes))
        chart = {key: book.play_in(cell) for key, cell in CELLS.items() if key in book.values}
        return Response(ChartSerializer({"player_ev": book.edge, "chart": chart}).data)

    def browsable_forms(self, data: Any) -> Sequence[BrowsableForm]:
        initial = {"rules": json.dumps(getattr(self, "changes", EXAMPLE["rules"]))}
        return [BrowsableForm("Get the chart", self.request.path, ChartQuestionSerializer, initial)]
