import json
from collections.abc import Sequence
from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine.errors import Invalid
from games.engine.rules import Rules
from games.selectors.coach.books import book_for
from games.selectors.coach.indices import indices_for
from games.strategy.chart import CELLS
from games.strategy.counting import SYSTEM_CHOICES, SYSTEMS, parse_system

from .base import ViewSet
from .fields import RulesField
from .forms import BrowsableForm

EXAMPLE = {"rules": {"decks": 6, "hit_soft_17": True, "surrender": True}}


class CountField(serializers.ChoiceField):
    def to_internal_value(self, data: Any) -> str:
        try:
            return parse_system(data).key if data != "" else ""
        except Invalid as error:
            raise serializers.ValidationError(str(error)) from None


class ChartQuestionSerializer(serializers.Serializer[Any]):
    rules = RulesField(
        required=False, allow_null=True, help_text="The rules that differ from the defaults."
    )
    count = CountField(
        SYSTEM_CHOICES,
        required=False,
        allow_null=True,
        allow_blank=True,
        help_text="A counting system, to get its indices too.",
    )


class IndexSerializer(serializers.Serializer[Any]):
    cell = serializers.CharField(help_text="A cell's key, or `insurance`.")
    action = serializers.CharField(help_text="`stand`, `double`, `split`, `surrender` or `insure`.")
    index = serializers.IntegerField(
        source="true_count", help_text="Take the action when the true count is this or more."
    )
    worth = serializers.FloatField(
        help_text="What it gains over the chart in a round, in units, for a typical counter."
    )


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
    indices = IndexSerializer(
        many=True,
        required=False,
        help_text="With `count` only: every index from −10 to 10, the most valuable first. "
        "A stand or double index ignores surrender, which is decided first.",
    )


class ChartViewSet(ViewSet):
    """Basic strategy and the player's edge for any rules, and a counting system's indices.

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
        self.count = question.get("count")
        rules = Rules.parse(self.changes)
        book = book_for(rules)
        chart = {key: book.play_in(cell) for key, cell in CELLS.items() if key in book.values}
        answer: dict[str, Any] = {"player_ev": book.edge, "chart": chart}
        if self.count:
            answer["indices"] = indices_for(rules, SYSTEMS[self.count])
        return Response(ChartSerializer(answer).data)

    def browsable_forms(self, data: Any) -> Sequence[BrowsableForm]:
        rules = getattr(self, "changes", EXAMPLE["rules"])
        initial = {"rules": json.dumps(rules), "count": getattr(self, "count", None)}
        return [BrowsableForm("Get the chart", self.request.path, ChartQuestionSerializer, initial)]
