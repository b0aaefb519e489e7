from collections.abc import Sequence
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.selectors.history import HistoryFilter, HistoryPages, load_rounds
from games.selectors.public_round import load_round, round_view
from games.selectors.public_shoe import read_shoe

from . import examples, replies
from .base import ViewSet
from .schema import filters


class RoundViewSet(ViewSet):
    """Your rounds, newest first. Filter them by `casino`, `outcome`, and the days `since` and
    `until` (in UTC, or the time zone `tz`).

    Whoever knows a round's id may read it. Once settled it has its `record`.
    """

    title = "Rounds"
    pagination_class = HistoryPages
    lookup_url_kwarg = "id"

    def get_permissions(self) -> Sequence[Any]:
        return [AllowAny()] if self.detail else super().get_permissions()

    @extend_schema(responses=replies.Round(many=True), parameters=filters(HistoryFilter))
    def list(self, request: Request) -> Response:
        self.check(form := HistoryFilter(request.query_params))
        bets = self.paginate_queryset(form.bets_of(self.player)) or []
        states = load_rounds([bet.round_id for bet in bets])
        return self.page(replies.Round, [round_view(state, self.player) for state in states])

    @extend_schema(responses=replies.Round, examples=[examples.ROUND])
    def retrieve(self, request: Request, id: str) -> Response:
        return self.reply(replies.Round, round_view(load_round(id), self.viewer))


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
