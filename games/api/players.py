from collections.abc import Sequence
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.models import Casino
from games.selectors.wallet import balance_of
from games.services.tokens import create_guest_with_token

from . import examples, replies
from .base import ViewSet
from .forms import Form
from .shapes import dump


class PlayerViewSet(ViewSet):
    """A POST makes a guest with $5,000 and gives its token. It sets no cookie."""

    title = "New player"
    permission_classes = (AllowAny,)
    scopes = {"create": "guests"}

    @extend_schema(exclude=True)
    def list(self, request: Request) -> Response:
        return Response({"detail": "POST here for a new guest and its token."})

    @extend_schema(request=None, responses={201: replies.NewPlayer}, examples=[examples.NEW_PLAYER])
    def create(self, request: Request) -> Response:
        guest, token = create_guest_with_token()
        made = {"name": guest.username, "token": token, "balance": balance_of(guest)}
        return self.reply(replies.NewPlayer, made, 201)

    def forms(self, data: Any) -> Sequence[Form]:
        return [Form("Make a guest and a token", self.request.path)]


class MeViewSet(ViewSet):
    """Your name and balance."""

    title = "Me"
    single = True

    @extend_schema(responses=replies.Me, examples=[examples.ME])
    def list(self, request: Request) -> Response:
        me = self.player
        return self.reply(replies.Me, {"name": me, "balance": balance_of(me), "guest": me.is_guest})


class CasinoViewSet(ViewSet):
    """Each casino's limits and rules. Give its `slug` when you open a table."""

    title = "Casinos"
    permission_classes = (AllowAny,)

    @extend_schema(responses=replies.Casino(many=True))
    def list(self, request: Request) -> Response:
        return Response([dump(replies.Casino, casino, request) for casino in Casino.objects.all()])
