"""Both apps' viewsets under one root."""

import threading
from typing import Any

from django.http import HttpResponse
from django.urls import path
from django.views.generic import TemplateView
from drf_spectacular.settings import spectacular_settings
from drf_spectacular.views import SpectacularAPIView
from rest_framework.permissions import AllowAny
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.reverse import reverse
from rest_framework.routers import APIRootView, DefaultRouter, Route

from games.api.advice import AdviceViewSet
from games.api.chart import ChartViewSet
from games.api.course import CourseViewSet
from games.api.deck.views import DeckViewSet
from games.api.matches import DAILY, MatchViewSet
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
        daily = {DAILY: reverse("api:match-detail", args=[DAILY], request=request)}
        return Response(super().get(request).data | daily | manuals)


class OpenApi(SpectacularAPIView):
    """Built and written out once for each format. The generator cannot run on two threads."""

    _lock = threading.Lock()
    _files: dict[str, bytes] = {}

    def _get_schema_response(self, request: Request) -> HttpResponse:
        renderer = request.accepted_renderer
        with self._lock:
            if renderer.format not in self._files:
                schema = super()._get_schema_response(request).data  # type: ignore[no-untyped-call]
                self._files[renderer.format] = renderer.render(schema, renderer_context={})
        content_type = renderer.media_type
        if renderer.charset:
            content_type += f"; charset={renderer.charset}"
        filename = f"{spectacular_settings.TITLE}.{renderer.format}"
        headers = {"Content-Disposition": f'inline; filename="{filename}"'}
        return HttpResponse(
            self._files[renderer.format], content_type=content_type, headers=headers
        )

    def handle_exception(self, exc: Exception) -> Response:
        self.request.accepted_renderer = JSONRenderer()  # An error is never YAML.
        self.request.accepted_media_type = JSONRenderer.media_type
        return super().handle_exception(exc)


class Router(DefaultRouter):
    APIRootView = Root
    include_format_suffixes = False
    # /api/me/ is one object with no id, so its PATCH goes to the address of a list.
    routes = [
        route._replace(mapping=route.mapping | {"patch": "update_own"})
        if isinstance(route, Route) and not route.detail
        else route
        for route in DefaultRouter.routes
    ]


router = Router()
router.register("tables", TableViewSet, basename="table")
router.register("matches", MatchViewSet, basename="match")
router.register("players", PlayerViewSet, basename="player")
router.register("me", MeViewSet, basename="me")
router.register("casinos", CasinoViewSet, basename="casino")
router.register("rounds", RoundViewSet, basename="round")
router.register("shoes", ShoeViewSet, basename="shoe")
router.register("advice", AdviceViewSet, basename="advice")
router.register("chart", ChartViewSet, basename="chart")
router.register("course", CourseViewSet, basename="course")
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
