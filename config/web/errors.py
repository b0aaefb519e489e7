"""Errors that Django meets outside a view: the API's error shape, or a page of the site."""

import sys
from functools import lru_cache

from django.core.exceptions import BadRequest, DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from config.damage import is_damage
from games.api.errors import deck_error_body, error_body, origin_advice
from games.api.negotiation import wants_page
from games.services.errors import OUTAGES, Busy, Throttled

from . import health

DECK_API = "/api/deck/"


def _error_response(
    request: HttpRequest,
    status: int,
    code: str,
    title: str,
    detail: str,
    *,
    anonymous: bool = False,
) -> HttpResponse:
    """An `anonymous` page does not ask who is signed in, so it needs no session or database."""
    if request.path.startswith("/api/") and not wants_page(request):
        if request.path.startswith(DECK_API):
            return JsonResponse(deck_error_body(detail), status=status)
        return JsonResponse(error_body(code, detail), status=status)
    if anonymous:
        return HttpResponse(_anonymous_page(title, detail), status=status)
    page = render_to_string("error.html", {"title": title, "detail": detail}, request)
    return HttpResponse(page, status=status)


@lru_cache(maxsize=64)
def _anonymous_page(title: str, detail: str) -> str:
    """This is cached, because refusals are written on the event loop and may come in a flood."""
    return render_to_string("error.html", {"title": title, "detail": detail})


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = "The server could not understand this request."
    if isinstance(exception, BadRequest):
        detail = str(exception)
    elif isinstance(exception, DisallowedHost):
        detail = (
            "This site does not know that host name. Set BLACKJACK_URL to the address that players "
            "use, or add the name to BLACKJACK_ALLOWED_HOSTS."
        )
    return _error_response(request, 400, "invalid", "Bad request", detail, anonymous=True)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _error_response(request, 403, "forbidden", "Not allowed", "You may not do that.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    detail = (
        "The form has expired, or cookies are off, so nothing was changed. "
        "Go back, reload the page and try again."
    )
    detail = origin_advice(reason) or detail
    return _error_response(request, 403, "forbidden", "Please try again", detail)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _error_response(
        request, 404, "not_found", "Not found", "There is nothing at this address."
    )


def too_large(request: HttpRequest) -> HttpResponse:
    detail = "The request's body is over 64 KB."
    return _error_response(request, 413, "too_large", "Too large", detail, anonymous=True)


def throttled(request: HttpRequest, refusal: Throttled, *, anonymous: bool = False) -> HttpResponse:
    title = "Back soon" if isinstance(refusal, Busy) else "Slow down"
    response = _error_response(
        request, refusal.status, refusal.code, title, str(refusal), anonymous=anonymous
    )
    response["Retry-After"] = refusal.seconds
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    if is_damage(sys.exception()):
        health.note_damage()
        detail = "This site's database is damaged. Its host needs to restore a backup."
        response = _error_response(
            request, 503, "unavailable", "Closed for repairs", detail, anonymous=True
        )
        response["Retry-After"] = 60
        return response
    if isinstance(sys.exception(), OUTAGES):
        detail = "The database is unavailable, or its disk is full. No move is left half played."
        response = _error_response(request, 503, "unavailable", "Back soon", detail, anonymous=True)
        response["Retry-After"] = 5
        return response
    detail = "Something went wrong on the server. No move is ever left half played."
    return _error_response(request, 500, "server_error", "Server error", detail, anonymous=True)
