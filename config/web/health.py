import time

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse

from config.damage import is_damage
from config.sqlite import checks, watch
from games.models import Casino

LONGEST_WAIT_SECONDS = 0.5
# PostgreSQL has no cheap check of every page, so it counts as damaged for this long after a
# request has met damage.
POSTGRES_DAMAGE_SECONDS = 60

_damaged_until = 0.0


def healthz(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", content_type="text/plain")


def readyz(request: HttpRequest) -> HttpResponse:
    if connection.vendor == "sqlite":
        watch.check_if_due(checks.live_file(), wait_seconds=LONGEST_WAIT_SECONDS)
    elif time.monotonic() < _damaged_until:
        return _not_ready("damaged")
    try:
        Casino.objects.exists()
    except Error as error:
        return _not_ready("damaged" if is_damage(error) else "unavailable")
    return healthz(request)


def note_damage() -> None:
    global _damaged_until
    _damaged_until = time.monotonic() + POSTGRES_DAMAGE_SECONDS


def _not_ready(state: str) -> HttpResponse:
    return HttpResponse(f"the database is {state}\n", content_type="text/plain", status=503)
