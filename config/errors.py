"""Errors that Django meets outside a view: the API's error shape, or a page of the site."""

import sys

from django.core.exceptions import BadRequest, DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from games.api.errors import deck_error_body, error_body, origin_advice
from games.services.errors import OUTAGES, Throttled

DECK_API = "/api/deck/"


def _reply(
    request: HttpRequest, status: int, code: str, title: str, detail: str, *, bare: bool = False
) -> HttpResponse:
    """A `bare` page does not ask who is signed in: that takes the session and the database."""
    preferred = request.get_preferred_type(["application/json", "text/html"])
    if request.path.startswith("/api/") and preferred != "text/html":
        if request.path.startswith(DECK_API):
            return JsonResponse(deck_error_body(detail), status=status)
        return JsonResponse(error_body(code, detail), status=status)
    context = {"title": title, "detail": detail}
    page = render_to_string("error.html", context, None if bare else request)
    return HttpResponse(page, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = "The server could not understand this request."
    if isinstance(exception, BadRequest):
        detail = str(exception)
    elif isinstance(exception, DisallowedHost):
        detail = (
            "This site does not know that host name. Set BLACKJACK_URL to the address that players "
            "use, or add the name to BLACKJACK_ALLOWED_HOSTS."
        )
    return _reply(request, 400, "invalid", "Bad request", detail, bare=True)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _reply(request, 403, "forbidden", "Not allowed", "You may not do that.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    detail = (
        "The form has expired, or cookies are off, so nothing was changed. "
        "Go back, reload the page and try again."
    )
    detail = origin_advice(reason) or detail
    return _reply(request, 403, "forbidden", "Please try again", detail)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _reply(request, 404, "not_found", "Not found", "There is nothing at this address.")


def too_large(request: HttpRequest) -> HttpResponse:
    detail = "The request's body is over 64 KB."
    return _reply(request, 413, "too_large", "Too large", detail, bare=True)


def throttled(request: HttpRequest, refusal: Throttled) -> HttpResponse:
    response = _reply(request, 429, refusal.code, "Slow down", str(refusal))
    response["Retry-After"] = refusal.seconds
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), OUTAGES):
        detail = "The database is unavailable, or its disk is full. No move is left half played."
        response = _reply(request, 503, "unavailable", "Back soon", detail, bare=True)
        response["Retry-After"] = 5
        return response
    detail = "Something went wrong on the server. No move is ever left half played."
    return _reply(request, 500, "server_error", "Server error", detail, bare=True)
