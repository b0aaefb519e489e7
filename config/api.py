"""Both apps' viewsets under one root."""

from typing import Any

from django.urls import path
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularAPIView
from rest_framework.permissions import AllowAny
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.reverse import reverse
from rest_framework.routers import APIRootView, DefaultRouter

from games.api.advice import AdviceViewSet
from games.api.decks import DeckViewSet
from games.api.players import CasinoViewSet, MeViewSet, PlayerViewSet
from games.api.rounds import RoundViewSet, ShoeViewSet
from games.api.tables import TableViewSet
from scoreboard.api.score import ScoreViewSet
from scoreboard.api.stats import LeaderboardViewSet, StatsViewSet


class Root(APIRootView):
    """Everything on this site, as JSON. Follow a link to see a reply and try its form."""

    name = "API"
    permission_classes = (AllowAny,)

    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        manuals = {name: reverse(f"api:{name}", request=request) for name in ("schema", "docs")}
        return Response(super().get(request).data | manuals)


class OpenApi(SpectacularAPIView):
    def handle_exception(self, exc: Exception) -> Response:
        self.request.accepted_renderer = JSONRenderer()  # An error is never YAML.
        self.request.accepted_media_type = JSONRenderer.media_type
        return super().handle_exception(exc)


class Router(DefaultRouter):
    APIRootView = Root
    include_format_suffixes = False


router = Router()
router.register("tables", TableViewSet, basename="table")
router.register("players", PlayerViewSet, basename="player")
router.register("me", MeViewSet, basename="me")
router.register("casinos", CasinoViewSet, basename="casino")
router.register("rounds", RoundViewSet, basename="round")
router.register("shoes", ShoeViewSet, basename="shoe")
router.register("advice", AdviceViewSet, basename="advice")
router.register("score", ScoreViewSet, basename="score")
router.register("stats", StatsViewSet, basename="stats")
router.register("leaderboard", LeaderboardViewSet, basename="leaderboard")
router.register("deck", DeckViewSet, basename="deck")

app_name = "api"
urlpatterns = [
    *router.urls,
    path("schema/", OpenApi.as_view(), name="schema"),
    path("docs/", TemplateView.as_view(template_name="api/docs.html"), name="docs"),
]
