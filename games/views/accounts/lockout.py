"""Five wrong passwords lock a name for an address, and django-axes does the counting."""

import math
from datetime import timedelta
from typing import Any

from axes.helpers import get_client_ip_address
from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.auth.backends import BaseBackend
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from games.models import Player
from games.services.accounts import is_recovery_code
from games.services.lockout import counted_name


class RecoveryCodeBackend(BaseBackend):
    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> Player | None:
        if "code" not in credentials:
            return None
        player = Player.objects.signing_in_as(credentials["username"])
        if player is None or not player.is_active:
            return None
        return player if is_recovery_code(player, credentials["code"]) else None


def tries_left(request: HttpRequest) -> dict[str, int]:
    """A context processor, so that the admin's sign-in can warn as the site's pages do."""
    failures = getattr(request, "axes_failures_since_start", None)
    if not failures:
        return {}
    return {
        "tries_left": settings.AXES_FAILURE_LIMIT - failures,
        "lock_minutes": settings.AXES_COOLOFF_TIME // timedelta(minutes=1),
    }


def locked_out(
    request: HttpRequest, response: HttpResponse, credentials: dict[str, Any]
) -> HttpResponse:
    seconds = _seconds_left(request, credentials)
    context = {"minutes": math.ceil(seconds / 60), "for_codes": "code" in credentials}
    page = render(request, "account/locked.html", context, status=429)
    page["Retry-After"] = seconds
    return page


def _seconds_left(request: HttpRequest, credentials: dict[str, Any]) -> int:
    """django-axes keeps a row for each browser. The lock ends once enough rows have expired."""
    attempts = AccessAttempt.objects.filter(
        username=counted_name(request, credentials), ip_address=get_client_ip_address(request)
    )
    failures = 0
    for attempt in attempts.order_by("-attempt_time"):
        failures += attempt.failures_since_start
        if failures >= settings.AXES_FAILURE_LIMIT:
            left: timedelta = attempt.attempt_time + settings.AXES_COOLOFF_TIME - timezone.now()
            return max(1, math.ceil(left.total_seconds()))
    return 1
