from collections.abc import Sequence
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.forms.my_play import HistoryFilter
from games.pagination import HistoryPages
from games.selectors.history import load_listed
from games.selectors.public.round import load_round, round_view
from games.selectors.public.shoe import read_shoe

from . import replies
from .base import ViewSet
from .openapi import examples
from .openapi.schema import query_parameters


class RoundViewSet(ViewSet):
    """Your rounds, newest first. Filter them by `casino`, `outcome`, and a `period` or the days
    `since` and `until` (in UTC, or the time zone `tz`).

    Whoever knows a round's id may read it. Once settled it has its `record`.
    """

    title = "Rounds"
    pagination_class = HistoryPages
    lookup_url_kwarg = "id"

    def get_permissions(self) -> Sequence[Any]:
        return [AllowAny()] if self.detail else super().get_permissions()

    @extend_schema(responses=replies.Round(many=True), parameters=query_parameters(HistoryFilter))
    def list(self, request: Request) -> Response:
        form = HistoryFilter(request.query_params)
        self.require_valid(form)
        page = self.paginate_queryset(form.rounds_of(self.player)) or []
        states = load_listed(page)
        return self.paginated_reply(
            replies.Round, [round_view(state, self.player) for state in states]
        )

    @extend_schema(responses=replies.Round, examples=[examples.ROUND])
    def retrieve(self, request: Request, id: str) -> Response:
        return self.reply(replies.Round, round_view(load_round(id, self.viewer), self.viewer))


class ShoeViewSet(ViewSet):
    """A shoe's seeds and its settled rounds' cards. `server_seed` is null until it is retired.

    Save this reply and check it offline with `blackjack verify`, or follow `page`.
    """

    title = "Shoe"
    permission_classes = (AllowAny,)
    lookup_url_kwarg = "id"

    @extend_schema(responses=replies.Shoe)
    def retrieve(self, request: Request, id: str) -> Response:
        return self.reply(replies.Shoe, read_shoe(id, self.viewer))
