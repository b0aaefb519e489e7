"""Lets other sites' pages call the deck API and load its images. Nothing there takes a cookie."""

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from .errors import DECK_API
from .middleware import Handler

# WhiteNoise opens the PNGs under /static/cards/ to any origin by itself.
CARD_IMAGES = ("/cards/", "/static/img/")


def open_deck_api(get_response: Handler) -> Handler:
    """This is middleware, so that a script can also read the errors that never reach the view."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not f"{request.path_info}/".startswith((DECK_API, *CARD_IMAGES)):
            return get_response(request)
        if request.method == "OPTIONS" and "Access-Control-Request-Method" in request.headers:
            response = _preflight()
        else:
            response = get_response(request)
        response["Access-Control-Allow-Origin"] = "*"
        response["Access-Control-Expose-Headers"] = "Retry-After"
        # A GET draws cards, so a cached reply would give the same ones twice.
        if not response.has_header("Cache-Control"):
            add_never_cache_headers(response)
        return response

    return middleware


def _preflight() -> HttpResponse:
    # The wildcard does not cover Authorization, which some clients send everywhere.
    allowed = {
        "Access-Control-Allow-Methods": "GET, POST",
        "Access-Control-Allow-Headers": "*, Authorization",
        "Access-Control-Max-Age": "86400",
    }
    return HttpResponse(status=204, headers=allowed)
