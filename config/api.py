"""Both apps' viewsets under one root."""

from rest_framework.permissions import AllowAny
from rest_framework.routers import APIRootView, DefaultRouter

from games.api.decks import DeckViewSet
from scoreboard.api import ScoreViewSet


class Root(APIRootView):
    """Everything on this site, as JSON. Follow a link to see a reply and try its form."""

    name = "API"
    permission_classes = (AllowAny,)


class Router(DefaultRouter):
    APIRootView = Root
    include_format_suffixes = False


router = Router()
router.register("score", ScoreViewSet, basename="score")
router.register("deck", DeckViewSet, basename="deck")
