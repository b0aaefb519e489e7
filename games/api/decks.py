from collections.abc import Callable, Sequence
from typing import Any

from django.templatetags.static import static
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound, ParseError
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine.cards import RANK_NAMES, SUIT_NAMES, Card
from games.models import Deck
from games.services import decks

from . import deck_schema as schema
from .base import ViewSet
from .errors import deck_error_body, handle
from .forms import Form


def _handle(error: Exception, context: dict[str, Any]) -> Response | None:
    """The site's errors, in the shape and with the statuses that the original's clients expect."""
    if isinstance(error, decks.DeckCountOutOfRange):
        return Response(deck_error_body(str(error)))
    if isinstance(error, Deck.DoesNotExist):
        days = Deck.LIFETIME.days
        error = NotFound(f"Deck ID does not exist. A deck expires after {days} days unused.")
    if (response := handle(error, context)) is not None:
        response.data = deck_error_body(response.data["detail"])
    return response


class DeckViewSet(ViewSet):
    """Decks for your own card games, with the shuffle and draw routes of deckofcardsapi.com.

    They need no credentials and have nothing to do with the tables' shoes.
    A deck expires after 14 days unused.
    """

    title = "Decks"
    authentication_classes = ()
    permission_classes = (AllowAny,)
    pagination_class = None
    filter_backends = ()
    scopes = dict.fromkeys(["new", "new_shuffle", "new_draw"], "decks")
    lookup_url_kwarg = "deck_id"
    lookup_value_regex = "[^/]+"
    # A HEAD would draw cards and show them to nobody.
    http_method_names = ["get", "post", "options"]

    @extend_schema(responses={200: schema.DeckLinksSerializer, 429: schema.ERRORS[429]}, auth=[])
    def list(self, request: Request) -> Response:
        """Where to start."""
        return Response({"new_deck": request.build_absolute_uri(reverse("api:deck-new-shuffle"))})

    @schema.route(
        schema.NewDeckSerializer, schema.or_error("Deck"), schema.IN_ORDER, schema.OUT_OF_RANGE
    )
    @action(["GET", "POST"], detail=False)
    def new(self, request: Request) -> Response:
        """Makes a deck in order."""
        deck = decks.new_deck(self.parse(schema.NewDeckSerializer)["deck_count"], shuffled=False)
        return _deck_reply(deck, shuffled=False)

    @schema.route(
        schema.NewDeckSerializer, schema.or_error("Deck"), schema.SHUFFLED, schema.OUT_OF_RANGE
    )
    @action(["GET", "POST"], detail=False, url_path="new/shuffle")
    def new_shuffle(self, request: Request) -> Response:
        """Makes a shuffled deck."""
        return _deck_reply(decks.new_deck(self.parse(schema.NewDeckSerializer)["deck_count"]))

    @schema.route(
        schema.NewDrawSerializer, schema.or_error("DrawnCards"), schema.DRAWN, schema.OUT_OF_RANGE
    )
    @action(["GET", "POST"], detail=False, url_path="new/draw")
    def new_draw(self, request: Request) -> Response:
        """Makes a shuffled deck and draws from it."""
        asked = self.parse(schema.NewDrawSerializer)
        return self._draw(decks.new_deck(asked["deck_count"]).pk, asked["count"])

    @schema.route(
        schema.DrawSerializer,
        schema.DrawnCardsSerializer,
        schema.DRAWN,
        schema.TOO_FEW,
        of_deck=True,
    )
    @action(["GET", "POST"], detail=True)
    def draw(self, request: Request, deck_id: str) -> Response:
        """Draws from the top. If too few cards are left, it draws those and reports an error."""
        return self._draw(deck_id, self.parse(schema.DrawSerializer)["count"])

    @schema.route(schema.ReshuffleSerializer, schema.DeckSerializer, schema.SHUFFLED, of_deck=True)
    @action(["GET", "POST"], detail=True)
    def shuffle(self, request: Request, deck_id: str) -> Response:
        """Puts the drawn cards back, unless `remaining` is true, and shuffles."""
        only_remaining = self.parse(schema.ReshuffleSerializer)["remaining"]
        return _deck_reply(decks.reshuffle(deck_id, only_remaining=only_remaining))

    def get_exception_handler(self) -> Callable[..., Response | None]:
        return _handle

    def parse(self, serializer: type[serializers.Serializer[Any]]) -> dict[str, Any]:
        """The body overrides the query, and a blank parameter is one left out."""
        body = {} if self.request.data is None else self.request.data
        if not isinstance(body, dict):
            raise ParseError("The body must be a JSON object or a form.")
        given = [*self.request.query_params.items(), *body.items()]
        parameters = serializer(data={name: value for name, value in given if value != ""})
        parameters.is_valid(raise_exception=True)
        return dict(parameters.validated_data)

    def forms(self, data: Any) -> Sequence[Form]:
        new = Form("New deck", reverse("api:deck-new-shuffle"), schema.NewDeckSerializer)
        if "deck_id" not in data:
            return [new]
        deck = [data["deck_id"]]
        return [
            Form("Draw", reverse("api:deck-draw", args=deck), schema.DrawSerializer),
            Form("Shuffle", reverse("api:deck-shuffle", args=deck), schema.ReshuffleSerializer),
            new,
        ]

    def _draw(self, deck_id: str, count: int) -> Response:
        deck, drawn = decks.draw(deck_id, count)
        shown = {card: _card(self.request, card) for card in set(drawn)}
        cards = [shown[card] for card in drawn]
        reply = {"success": True, "deck_id": deck.pk, "cards": cards, "remaining": deck.remaining}
        if len(drawn) < count:
            reply |= deck_error_body(f"Not enough cards remaining to draw {count}.")
        return Response(reply)


def _deck_reply(deck: Deck, *, shuffled: bool = True) -> Response:
    return Response(
        {"success": True, "deck_id": deck.pk, "remaining": deck.remaining, "shuffled": shuffled}
    )


def _card(request: Request, card: Card) -> dict[str, Any]:
    png = request.build_absolute_uri(static(f"cards/png/{card}.png"))
    return {
        "code": card.replace("T", "0"),
        "value": RANK_NAMES[card[0]].upper(),
        "suit": SUIT_NAMES[card[1]].upper(),
        "image": png,
        "images": {"svg": request.build_absolute_uri(reverse("card_svg", args=[card])), "png": png},
    }
