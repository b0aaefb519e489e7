"""Who a caller is, and how often they may call."""

from typing import Any

from rest_framework import authentication, throttling
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from games.models import Player, Token
from games.models.ids import digest
from games.models.rows import Query
from games.services import limits

_TOKEN = Query(
    lambda key: Token.objects.filter(digest=key).select_related("player").order_by(), "a"
)


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[Player, Token]:
        token = _TOKEN.first(digest(key))
        if token is None or not token.player.is_active:
            raise AuthenticationFailed("That token is wrong, or has been revoked.")
        return token.player, token


class Throttle(throttling.BaseThrottle):
    """Every request counts, and an action in the view's `scopes` also counts under its scope."""

    def allow_request(self, request: Request, view: Any) -> bool:
        address = request.META["REMOTE_ADDR"]
        caller = request.user.pk or address
        limits.spend("requests", caller)
        if scope := getattr(view, "scopes", {}).get(getattr(view, "action", None)):
            limits.spend(scope, address if limits.LIMITS[scope].by_address else caller)
        return True
