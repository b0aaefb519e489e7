"""Who a caller is, and how often they may call."""

from typing import Any

from rest_framework import authentication, throttling
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from games.models import Player, Token
from games.selectors.sign_ins import valid_token
from games.services import limits


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[Player, Token]:
        token = valid_token(key)
        if token is None:
            raise AuthenticationFailed("That token is wrong, or has been revoked.")
        return token.player, token


class Throttle(throttling.BaseThrottle):
    """Every request counts once. An action in the view's `rate_limits` counts there too."""

    def allow_request(self, request: Request, view: Any) -> bool:
        address = request.META["REMOTE_ADDR"]
        caller = request.user.pk or address
        limits.spend("requests", caller)
        action = getattr(view, "action", None)
        scope = getattr(view, "rate_limits", {}).get(action)
        if scope:
            limits.spend(scope, address if limits.LIMITS[scope].by_address else caller)
        return True
