from collections.abc import Sequence
from typing import Any

from django.urls import reverse
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from games.models import Casino, Match
from games.models.ids import ID_PATTERN
from games.pagination import TablePages
from games.selectors.matches.listing import hosted_or_entered, listed
from games.selectors.matches.standings import MatchView
from games.services.matches import codes, daily, ending, entering, hosting
from games.services.table import play

from . import match_shapes as shapes
from . import replies
from .base import ViewSet
from .forms import BrowsableForm
from .openapi import examples
from .serializing import serialize

DAILY = "daily"
MATCH_ID = OpenApiParameter(
    "id", str, OpenApiParameter.PATH, description="A match's id, or `daily` for today's."
)
match_command = extend_schema(
    request=None,
    parameters=[MATCH_ID],
    responses={
        200: shapes.Match,
        409: OpenApiResponse(shapes.MatchConflict, "`illegal_action`, `table_full`"),
    },
)


class MatchViewSet(ViewSet):
    """A set number of rounds, with chips of their own. Join, and then play at `you.table`.

    Whoever knows a match's id may read it. `daily` stands for the id of today's daily.
    """

    title = "Matches"
    permission_classes = (IsAuthenticatedOrReadOnly,)
    pagination_class = TablePages
    lookup_url_kwarg = "id"
    lookup_value_regex = f"{ID_PATTERN}|{DAILY}"

    @extend_schema(responses=shapes.ListedMatch(many=True), operation_id="matches_list")
    def list(self, request: Request) -> Response:
        """The matches that you host or have entered, newest first."""
        rows = self.paginate_queryset(hosted_or_entered(self.viewer)) or []
        return self.paginated_reply(shapes.ListedMatch, listed([*rows], self.viewer))

    @extend_schema(
        request=shapes.NewMatch, responses={201: shapes.Match}, examples=[examples.NEW_MATCH]
    )
    def create(self, request: Request) -> Response:
        """Makes a match, with you as its host."""
        body = self.validated_input(shapes.NewMatch)
        options = {"rounds": body["rounds"], "play": body["play"], "bot": self.is_bot}
        if body["format"] == Match.Format.TABLE:
            options |= {"chips": body["chips"], "computers": body["computers"]}
            match = hosting.open_table_match(self.player, body["game"], **options)
        else:
            options |= {"hours": body["hours"]}
            match = hosting.open_duplicate_match(self.player, body["game"], **options)
        return self._reply_with(match.pk, 201)

    @extend_schema(responses=shapes.Match, parameters=[MATCH_ID])
    def retrieve(self, request: Request, id: str) -> Response:
        """The match and its standings. `you` is null until you enter."""
        return self._reply_with(_match_id(id))

    @extend_schema(request=shapes.MatchCode, responses=shapes.Match)
    @action(["POST"], detail=False, permission_classes=[AllowAny])
    def find(self, request: Request) -> Response:
        """The match that has this code."""
        typed = self.validated_input(shapes.MatchCode)["code"]
        return self._reply_with(codes.find_by_code(typed, request.META["REMOTE_ADDR"]))

    @match_command
    @action(["POST"], detail=True)
    def join(self, request: Request, id: str) -> Response:
        """Enters the match. Joining again changes nothing."""
        match_id = _match_id(id)
        entering.join(match_id, self.player, bot=self.is_bot)
        return self._reply_with(match_id)

    @match_command
    @action(["POST"], detail=True)
    def start(self, request: Request, id: str) -> Response:
        """Starts the match. For the host."""
        hosting.start(_match_id(id), self.player)
        return self._reply_with(id)

    @match_command
    @action(["POST"], detail=True)
    def finish(self, request: Request, id: str) -> Response:
        """Ends the match. For the host, who is unranked if others have rounds left."""
        ending.finish(_match_id(id), self.player)
        return self._reply_with(id)

    @match_command
    @action(["POST"], detail=True)
    def rematch(self, request: Request, id: str) -> Response:
        """The one rematch of a table match that is over. The first to ask is its host."""
        return self._reply_with(hosting.rematch(_match_id(id), self.player).pk)

    def _read(self, match_id: str) -> MatchView:
        return ending.current_match(match_id, self.viewer)

    def _reply_with(self, match_id: str, status: int = 200) -> Response:
        return self.reply(shapes.Match, self._read(match_id), status)

    def handle_exception(self, exc: Exception) -> Response:
        response = super().handle_exception(exc)
        if response.status_code == 409:
            match = self._read(_match_id(self.kwargs["id"]))
            response.data["match"] = serialize(shapes.Match, match, self.request)
            response.data["table"] = self._own_table(match)
        return response

    def _own_table(self, match: MatchView) -> dict[str, Any] | None:
        """A table match's one table is everyone's, since anyone may watch there."""
        table_id = match.you.table if match.you else match.table
        if table_id is None:
            return None
        return serialize(replies.Table, play.current_table(table_id, self.viewer), self.request)

    def browsable_forms(self, data: Any) -> Sequence[BrowsableForm]:
        match = data.get("match", data)
        if "standings" in match:
            return _forms_for(self._read(match["id"])) if self.viewer else []
        find = BrowsableForm("Find by its code", reverse("api:match-find"), shapes.MatchCode)
        if self.viewer is None:
            return [find]
        initial = {
            "casino": [each.slug for each in Casino.objects.all()],
            "play": ["true", "false"],
        }
        host = BrowsableForm("Host a match", reverse("api:match-list"), shapes.NewMatch, initial)
        return [host, find]


def _match_id(asked_for: str) -> str:
    return daily.todays_daily() if asked_for == DAILY else asked_for


def _forms_for(match: MatchView) -> list[BrowsableForm]:
    is_finished = match.state == Match.State.FINISHED
    took_part = match.is_host or match.you is not None
    is_offered = {
        "join": match.may_join,
        "start": match.is_host and match.state == Match.State.OPEN,
        "finish": match.is_host and not is_finished,
        "rematch": took_part and is_finished and match.format == Match.Format.TABLE,
    }
    return [
        BrowsableForm(name.title(), reverse(f"api:match-{name}", args=[match.id]))
        for name in is_offered
        if is_offered[name]
    ]
