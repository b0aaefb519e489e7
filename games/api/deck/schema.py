"""What the deck API takes and gives, in deckofcardsapi.com's words."""

from collections.abc import Callable
from typing import Any, TypeVar

from drf_spectacular.utils import (
    OpenApiExample,
    OpenApiParameter,
    OpenApiResponse,
    extend_schema,
    extend_schema_field,
    extend_schema_serializer,
)
from rest_framework import serializers

from games.engine.cards import Cards
from games.engine.deck_codes import parse_codes
from games.engine.errors import Invalid
from games.models import Deck

View = TypeVar("View", bound=Callable[..., Any])


@extend_schema_field(str)
class CodesField(serializers.Field[Cards, Any, str, Any]):
    """Codes between commas. JSON may also give them as a list."""

    def __init__(self, help_text: str) -> None:
        super().__init__(default=None, allow_null=True, help_text=help_text)

    def to_internal_value(self, data: Any) -> Cards:
        parts = data if isinstance(data, list) else [data]
        if not all(isinstance(part, str) for part in parts):
            raise serializers.ValidationError("Give the cards as text, such as AS,2S,KH.")
        try:
            return parse_codes(",".join(parts))
        except Invalid as error:
            raise serializers.ValidationError(str(error)) from None


class NewDeckSerializer(serializers.Serializer[Any]):
    # No bounds here: a number out of range is answered with a 200, not refused with a 400.
    deck_count = serializers.IntegerField(
        default=1, help_text=f"How many decks, from 1 to {Deck.MAX_COUNT}."
    )
    cards = CodesField("Each deck’s cards, such as AS,2S,0H. Left out, all 52.")
    jokers_enabled = serializers.BooleanField(
        default=False,
        allow_null=True,
        help_text="Add `X1` and `X2` to each deck, unless `cards` names a joker itself.",
    )


class DrawSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField(default=1, min_value=0, help_text="How many cards to draw.")


class NewDrawSerializer(NewDeckSerializer, DrawSerializer):
    pass


class ReshuffleSerializer(serializers.Serializer[Any]):
    remaining = serializers.BooleanField(
        default=False, help_text="Shuffle only the undrawn cards, and leave the drawn ones out."
    )
    cards = CodesField("Make each deck of these cards from now on. Not with `remaining`.")
    jokers_enabled = serializers.BooleanField(
        default=None,
        allow_null=True,
        help_text="Add or remove the jokers from now on. Not with `remaining`.",
    )


class ReturnSerializer(serializers.Serializer[Any]):
    cards = CodesField("Such as AS,2S. A card that was not drawn is passed over.")


@extend_schema_serializer(many=False)
class DeckLinksSerializer(serializers.Serializer[Any]):
    new_deck = serializers.URLField()


class DeckSerializer(serializers.Serializer[Any]):
    success = serializers.BooleanField()
    deck_id = serializers.CharField()
    remaining = serializers.IntegerField(min_value=0)
    shuffled = serializers.BooleanField()


class ReturnedSerializer(serializers.Serializer[Any]):
    success = serializers.BooleanField()
    deck_id = serializers.CharField()
    remaining = serializers.IntegerField(min_value=0)


class DeckImagesSerializer(serializers.Serializer[Any]):
    svg = serializers.URLField()
    png = serializers.URLField()


class DeckCardSerializer(serializers.Serializer[Any]):
    code = serializers.RegexField(
        r"^([A2-90JQK][SHDC]|X[12])$", help_text="Ten's rank is 0. X1 and X2 are the jokers."
    )
    value = serializers.RegexField(r"^(ACE|[2-9]|10|JACK|QUEEN|KING|JOKER)$")
    suit = serializers.RegexField(r"^(SPADES|HEARTS|DIAMONDS|CLUBS|BLACK|RED)$")
    image = serializers.URLField(help_text="The PNG.")
    images = DeckImagesSerializer()


class DrawnCardsSerializer(serializers.Serializer[Any]):
    success = serializers.BooleanField(help_text="False if fewer cards were left than asked for.")
    deck_id = serializers.CharField()
    cards = DeckCardSerializer(many=True)
    remaining = serializers.IntegerField(min_value=0)
    error = serializers.CharField(required=False)


class DeckErrorSerializer(serializers.Serializer[Any]):
    success = serializers.BooleanField(help_text="Always false.")
    error = serializers.CharField()


_ID = "q7Lm2XcV9bTd"
_PNG = "http://127.0.0.1:8000/static/cards/png/TH.png"
_CARD = {
    "code": "0H",
    "value": "10",
    "suit": "HEARTS",
    "image": _PNG,
    "images": {"svg": "http://127.0.0.1:8000/cards/TH.svg", "png": _PNG},
}
_DECK = {"success": True, "deck_id": _ID, "remaining": 52, "shuffled": True}
_DRAWN = {"success": True, "deck_id": _ID, "cards": [_CARD], "remaining": 51}
_SHORT = {"success": False, "remaining": 0, "error": "Not enough cards remaining to draw 2."}

SHUFFLED = OpenApiExample("Shuffled", _DECK)
IN_ORDER = OpenApiExample("In order", _DECK | {"shuffled": False})
DRAWN = OpenApiExample("Drawn", _DRAWN)
RETURNED = OpenApiExample("Returned", {"success": True, "deck_id": _ID, "remaining": 52})
TOO_FEW = OpenApiExample("Too few left", _DRAWN | _SHORT)
OUT_OF_RANGE = OpenApiExample(
    "Too many decks", {"success": False, "error": "deck_count must be from 1 to 20, not 21."}
)

ERRORS = {
    400: OpenApiResponse(DeckErrorSerializer, "A parameter or the body is malformed."),
    404: OpenApiResponse(DeckErrorSerializer, "The deck is unknown or has expired."),
    413: OpenApiResponse(DeckErrorSerializer, "The body is over 64 KB."),
    429: OpenApiResponse(DeckErrorSerializer, "Too many requests. See Retry-After."),
}
DECK_ID = OpenApiParameter("deck_id", str, OpenApiParameter.PATH, description="From a new deck.")


def or_error(component: str) -> dict[str, Any]:
    """Not spectacular's `oneOf`, because a short draw is both cards and an error."""
    return {
        "anyOf": [{"$ref": f"#/components/schemas/{name}"} for name in (component, "DeckError")]
    }


def route(
    request: type[serializers.Serializer[Any]] | None,
    response: object,
    *examples: OpenApiExample,
    has_deck_id: bool = False,
) -> Callable[[View], View]:
    """Describes a route whose parameters may come in the query or in the body."""
    errors = {status: reply for status, reply in ERRORS.items() if has_deck_id or status != 404}
    parameters: list[Any] = [DECK_ID] if has_deck_id else []
    if request is not None:
        parameters.append(request)
    return extend_schema(
        parameters=parameters,
        request=request,
        responses={200: OpenApiResponse(response, "Look at `success`.", list(examples)), **errors},
        auth=[],
    )
