"""Recovery codes as a way to authenticate, so that django-axes counts their failures too."""

from typing import Any

from django.conf import settings
from django.contrib.auth.backends import BaseBackend
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.models import Player
from games.services.accounts import is_recovery_code


class RecoveryCodeBackend(BaseBackend):
    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> Player | None:
        if "code" not in credentials:
            return None
        player = Player.objects.named(credentials["username"]).filter(is_active=True).first()
        return player if player and is_recovery_code(player, credentials["code"]) else None


def counted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Names are the same in any case, so ADA must not get fresh tries after ada."""
    return str((credentials or request.POST).get("username") or "").lower()


def locked_out(request: HttpRequest, response: HttpResponse, credentials: object) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    detail = (
        f"Too many wrong passwords or codes for this name came from your address. "
        f"Try again in {seconds // 60} minutes."
    )
    page = render(request, "error.html", {"title": "Locked for now", "detail": detail}, status=429)
    page["Retry-After"] = seconds
    return page
