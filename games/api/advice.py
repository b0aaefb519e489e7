import json
import re
from collections.abc import Sequence
from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine.rules import Rules
from games.selectors.coach.advice import advise
from games.strategy.position import parse_position

from .base import ViewSet
from .fields import JsonField, RulesField
from .forms import BrowsableForm

EXAMPLE = {
    "rules": {"decks": 6},
    "hand": "T 6",
    "up": "T",
    "unseen": [24, 24, 24, 24, 24, 23, 24, 24, 24, 94],
}
_COUNT = {"type": "integer", "minimum": 0, "maximum": 128}


@extend_schema_field({"type": "array", "items": _COUNT, "minItems": 10, "maxItems": 10})
class UnseenField(JsonField):
    def parse_text(self, text: str) -> Any:
        parse_word = super().parse_text
        return [parse_word(word) for word in re.findall(r"[^\s,\[\]]+", text)]


class QuestionSerializer(serializers.Serializer[Any]):
    hand = serializers.CharField(max_length=200, help_text="Your cards, such as T 6 or AS 7H.")
    up = serializers.CharField(max_length=200, help_text="The dealer’s up card.")
    rules = RulesField(
        required=False, allow_null=True, help_text="The rules that differ from the defaults."
    )
    unseen = UnseenField(
        required=False,
        allow_null=True,
        help_text="How many aces, twos, …, nines and ten-values you have not seen, any hole card "
        "among them. Left out, a full shoe less the cards named.",
    )


class AdviceSerializer(serializers.Serializer[Any]):
    values = serializers.DictField(
        child=serializers.FloatField(),
        help_text="Each legal action’s expected net per unit of the bet.",
    )
    best = serializers.CharField(help_text="The key in `values` that is worth most.")
    book = serializers.CharField(help_text="The key in `values` that basic strategy plays.")
    approximate = serializers.BooleanField(
        help_text="Whether the value of a split involves resplits. All others are exact."
    )
    dealer_bust = serializers.FloatField(help_text="The dealer’s chance to bust if you stand.")


class AdviceViewSet(ViewSet):
    """What each play is worth, for any hand, any rules and any unseen cards.

    A value is the expected net per unit of the bet with the best play afterwards, given that a
    dealer who peeks has no blackjack. Without a hole card, the dealer may yet have one.
    """

    title = "Advice"
    permission_classes = (AllowAny,)
    rate_limits = {"create": "advice"}

    @extend_schema(exclude=True)
    def list(self, request: Request) -> Response:
        return Response({"detail": "POST a position like this one.", "example": EXAMPLE})

    @extend_schema(
        summary="Value each play of a hand",
        request=QuestionSerializer,
        responses={200: AdviceSerializer},
        examples=[OpenApiExample("Sixteen against a ten", EXAMPLE, request_only=True)],
    )
    def create(self, request: Request) -> Response:
        question = self.validated_input(QuestionSerializer)
        self.question = question  # The browsable API's form shows it again.
        rules = Rules() if question.get("rules") is None else Rules.parse(question["rules"])
        position = parse_position(rules, question["hand"], question["up"], question.get("unseen"))
        return Response(AdviceSerializer(advise(position)).data)

    def browsable_forms(self, data: Any) -> Sequence[BrowsableForm]:
        question = getattr(self, "question", EXAMPLE | {"unseen": None})
        initial = {
            name: value if isinstance(value, str) else json.dumps(value)
            for name, value in question.items()
            if value is not None
        }
        return [BrowsableForm("Ask for advice", self.request.path, QuestionSerializer, initial)]
