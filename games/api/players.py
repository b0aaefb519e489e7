from collections.abc import Sequence
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.models import Casino
from games.selectors.wallet import balance_of
from games.services.nicknames import set_nickname
from games.services.tokens import create_guest_with_token

from . import commands, replies
from .base import ViewSet
from .forms import BrowsableForm
from .openapi import examples
from .serializing import serialize


class PlayerViewSet(ViewSet):
    """A POST makes a guest with $5,000 and gives its token. It sets no cookie."""

    title = "New player"
    permission_classes = (AllowAny,)
    rate_limits = {"create": "guests"}

    @extend_schema(exclude=True)
    def list(self, request: Request) -> Response:
        return Response({"detail": "POST here for a new guest and its token."})

    @extend_schema(request=None, responses={201: replies.NewPlayer}, examples=[examples.NEW_PLAYER])
    def create(self, request: Request) -> Response:
        guest, token = create_guest_with_token()
        new_player = {"name": guest.username, "token": token, "balance": balance_of(guest)}
        return self.reply(replies.NewPlayer, new_player, 201)

    def browsable_forms(self, data: Any) -> Sequence[BrowsableForm]:
        return [BrowsableForm("Make a guest and a token", self.request.path)]


class MeViewSet(ViewSet):
    """Your name, nickname and balance. A PATCH sets the nickname."""

    title = "Me"
    list_gives_one_object = True

    @extend_schema(responses=replies.Me, examples=[examples.ME])
    def list(self, request: Request) -> Response:
        return self._me()

    @extend_schema(
        request=commands.Me, responses=replies.Me, examples=[examples.NICKNAME, examples.ME]
    )
    def update_own(self, request: Request) -> Response:
        """Sets the nickname that others see at a table."""
        changes = self.validated_input(commands.Me)
        if "nickname" in changes:
            set_nickname(self.player, changes["nickname"] or "")
        return self._me()

    def _me(self) -> Response:
        me = self.player
        details = {
            "name": me,
            "nickname": me.nickname or None,
            "balance": balance_of(me),
            "guest": me.is_guest,
        }
        return self.reply(replies.Me, details)


class CasinoViewSet(ViewSet):
    """Each casino's limits and rules. Give its `slug` when you open a table."""

    title = "Casinos"
    permission_classes = (AllowAny,)

    @extend_schema(responses=replies.Casino(many=True))
    def list(self, request: Request) -> Response:
        return Response(
            [serialize(replies.Casino, casino, request) for casino in Casino.objects.all()]
        )
