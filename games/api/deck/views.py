from collections.abc import Callable, Sequence
from typing import Any

from django.http import QueryDict
from django.templatetags.static import static
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound, ParseError
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import ViewSet
from games.api.errors import deck_error_body, handle
from games.api.forms import BrowsableForm
from games.engine.cards import RANK_NAMES, SUIT_NAMES, Card
from games.engine.deck_codes import JOKER_SUITS, code_of
from games.models import Deck
from games.services import decks

from . import schema


def _handle_deck_error(error: Exception, context: dict[str, Any]) -> Response | None:
    """The site's errors, in the shape and with the statuses that the original's clients expect."""
    if isinstance(error, decks.DeckCountOutOfRange):
        return Response(deck_error_body(str(error)))
    if isinstance(error, Deck.DoesNotExist):
        days = Deck.LIFETIME.days
        error = NotFound(f"Deck ID does not exist. A deck expires after {days} days unused.")
    response = handle(error, context)
    if response is not None:
        response.data = deck_error_body(response.data["detail"])
    return response


class DeckViewSet(ViewSet):
    """Decks for your own card games, with the routes of deckofcardsapi.com, but for its piles.

    They need no credentials and have nothing to do with the tables' shoes.
    `/api/deck/ID/` tells how many cards are left. A deck expires after 14 days unused.

    Each card's picture is also at `/static/img/CODE.png` and `.svg`, and the back at
    `/static/img/back.png`.
    """

    title = "Decks"
    authentication_classes = ()
    permission_classes = (AllowAny,)
    pagination_class = None
    filter_backends = ()
    rate_limits = dict.fromkeys(["new", "new_shuffle", "new_draw"], "decks")
    lookup_url_kwarg = "deck_id"
    lookup_value_regex = "[^/]+"
    # A HEAD would draw cards and show them to nobody.
    http_method_names = ["get", "post", "options"]

    @classmethod
    def as_view(cls, actions: dict[str, Any] | None = None, **options: Any) -> Any:
        """Every route takes a POST too, and the router gives `retrieve` only its GET."""
        if actions == {"get": "retrieve"}:
            actions = {"get": "retrieve", "post": "retrieve"}
        return super().as_view(actions, **options)

    @extend_schema(responses={200: schema.DeckLinksSerializer, 429: schema.ERRORS[429]}, auth=[])
    def list(self, request: Request) -> Response:
        """Where to start.

        Each card's picture is also at `/static/img/CODE.png` and `.svg`, and the back at
        `/static/img/back.png`. Piles are not supported: their routes answer 404 and say so.
        """
        return Response({"new_deck": request.build_absolute_uri(reverse("api:deck-new-shuffle"))})

    @schema.route(
        schema.NewDeckSerializer, schema.or_error("Deck"), schema.IN_ORDER, schema.OUT_OF_RANGE
    )
    @action(["GET", "POST"], detail=False)
    def new(self, request: Request) -> Response:
        """Makes a deck in order."""
        options = self.validated_input(schema.NewDeckSerializer)
        return _deck_reply(decks.new_deck(**options, shuffled=False))

    @schema.route(
        schema.NewDeckSerializer, schema.or_error("Deck"), schema.SHUFFLED, schema.OUT_OF_RANGE
    )
    @action(["GET", "POST"], detail=False, url_path="new/shuffle")
    def new_shuffle(self, request: Request) -> Response:
        """Makes a shuffled deck."""
        options = self.validated_input(schema.NewDeckSerializer)
        return _deck_reply(decks.new_deck(**options))

    @schema.route(
        schema.NewDrawSerializer, schema.or_error("DrawnCards"), schema.DRAWN, schema.OUT_OF_RANGE
    )
    @action(["GET", "POST"], detail=False, url_path="new/draw")
    def new_draw(self, request: Request) -> Response:
        """Makes a shuffled deck and draws from it."""
        options = self.validated_input(schema.NewDrawSerializer)
        count = options.pop("count")
        return self._draw(decks.new_deck(**options).pk, count)

    @schema.route(None, schema.DeckSerializer, schema.SHUFFLED, has_deck_id=True)
    def retrieve(self, request: Request, deck_id: str) -> Response:
        """Tells how many cards are left, and whether the deck has been shuffled."""
        return _deck_reply(decks.keep_alive(deck_id))

    @schema.route(
        schema.DrawSerializer,
        schema.DrawnCardsSerializer,
        schema.DRAWN,
        schema.TOO_FEW,
        has_deck_id=True,
    )
    @action(["GET", "POST"], detail=True)
    def draw(self, request: Request, deck_id: str) -> Response:
        """Draws from the top. If too few cards are left, it draws those and reports an error."""
        count = self.validated_input(schema.DrawSerializer)["count"]
        return self._draw(deck_id, count)

    @schema.route(
        schema.ReshuffleSerializer, schema.DeckSerializer, schema.SHUFFLED, has_deck_id=True
    )
    @action(["GET", "POST"], detail=True)
    def shuffle(self, request: Request, deck_id: str) -> Response:
        """Puts the drawn cards back, unless `remaining` is true, and shuffles."""
        options = self.validated_input(schema.ReshuffleSerializer)
        if options.pop("remaining"):
            return _deck_reply(decks.shuffle_remaining(deck_id))
        return _deck_reply(decks.shuffle_all(deck_id, **options))

    @schema.route(
        schema.ReturnSerializer, schema.ReturnedSerializer, schema.RETURNED, has_deck_id=True
    )
    @action(["GET", "POST"], detail=True, url_path="return", url_name="return")
    def return_cards(self, request: Request, deck_id: str) -> Response:
        """Puts drawn cards at the bottom of the deck: all of them, if `cards` is left out."""
        cards = self.validated_input(schema.ReturnSerializer)["cards"]
        # A client that returns an empty hand must not get back what the other players hold.
        if self._raw_parameters().get("cards") == "":
            cards = ()
        deck = decks.return_cards(deck_id, cards)
        return Response({"success": True, "deck_id": deck.pk, "remaining": deck.remaining})

    @extend_schema(exclude=True)
    @action(["GET", "POST"], detail=True, url_path="pile(?:/.*)?")
    def pile(self, request: Request, deck_id: str) -> Response:
        raise NotFound(
            "Piles are not supported. Keep the drawn cards in your own program, "
            "and put them back with the deck's return/ route."
        )

    def get_exception_handler(self) -> Callable[..., Response | None]:
        return _handle_deck_error

    def validated_input(self, serializer: type[serializers.Serializer[Any]]) -> dict[str, Any]:
        """Reads the query and the body together. A blank parameter counts as left out."""
        filled = {name: value for name, value in self._raw_parameters().items() if value != ""}
        parameters = serializer(data=filled)
        parameters.is_valid(raise_exception=True)
        return dict(parameters.validated_data)

    def _raw_parameters(self) -> dict[str, Any]:
        """The body overrides the query, unless it is blank there."""
        body = {} if self.request.data is None else self.request.data
        if not isinstance(body, dict):
            raise ParseError("The body must be a JSON object or a form.")
        given = _named_values(self.request.query_params)
        for name, value in _named_values(body).items():
            if value != "" or name not in given:
                given[name] = value
        return given

    def browsable_forms(self, data: Any) -> Sequence[BrowsableForm]:
        new = self._form("New deck", reverse("api:deck-new-shuffle"), schema.NewDeckSerializer)
        deck_id = data.get("deck_id") or self.kwargs.get("deck_id")
        if deck_id is None or self.response.status_code == 404:
            return [new]
        deck_url = reverse("api:deck-detail", args=[deck_id])
        return [
            self._form("Draw", f"{deck_url}draw/", schema.DrawSerializer),
            self._form("Return cards", f"{deck_url}return/", schema.ReturnSerializer),
            BrowsableForm("Return all drawn cards", f"{deck_url}return/"),
            self._form(
                "Shuffle",
                f"{deck_url}shuffle/",
                schema.ReshuffleSerializer,
                jokers_enabled=["", "true", "false"],
            ),
            new,
        ]

    def _form(
        self, title: str, url: str, serializer: type[serializers.Serializer[Any]], **initial: Any
    ) -> BrowsableForm:
        """What was typed into a refused form stays in it."""
        if self.response.exception and url == self.request.path:
            initial = self.request._request.POST.dict() | initial
        return BrowsableForm(title, url, serializer, initial)

    def _draw(self, deck_id: str, count: int) -> Response:
        deck, drawn = decks.draw(deck_id, count)
        shown = {card: _card_json(self.request, card) for card in set(drawn)}
        cards = [shown[card] for card in drawn]
        reply = {"success": True, "deck_id": deck.pk, "cards": cards, "remaining": deck.remaining}
        if len(drawn) < count:
            reply |= deck_error_body(f"Not enough cards remaining to draw {count}.")
        return Response(reply)


def _named_values(source: dict[str, Any]) -> dict[str, Any]:
    values = dict(source.items())
    # Some HTTP libraries send a list as cards=AS&cards=2S.
    if isinstance(source, QueryDict) and len(source.getlist("cards")) > 1:
        values["cards"] = source.getlist("cards")
    return values


def _deck_reply(deck: Deck) -> Response:
    return Response(
        {
            "success": True,
            "deck_id": deck.pk,
            "remaining": deck.remaining,
            "shuffled": deck.shuffled,
        }
    )


def _card_json(request: Request, card: Card) -> dict[str, Any]:
    png = request.build_absolute_uri(static(f"cards/png/{card}.png"))
    if card in JOKER_SUITS:
        value = "joker"
        suit = JOKER_SUITS[card]
    else:
        value = RANK_NAMES[card[0]]
        suit = SUIT_NAMES[card[1]]
    return {
        "code": code_of(card),
        "value": value.upper(),
        "suit": suit.upper(),
        "image": png,
        "images": {"svg": request.build_absolute_uri(reverse("card_svg", args=[card])), "png": png},
    }
