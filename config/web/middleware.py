from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import BadRequest, MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.selectors.periods import zone_named
from games.services.errors import Throttled

from .errors import bad_request, throttled, too_large

Handler = Callable[[HttpRequest], HttpResponse]


def refuse_unreadable(get_response: Handler) -> Handler:
    """Stops an oversized body, and an address with a NUL, which PostgreSQL cannot even look for."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > settings.MAX_BODY_BYTES:
            return too_large(request)
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return bad_request(request, BadRequest("The address contains a NUL character."))
        return get_response(request)

    return middleware


def explain_untrusted_proxy(get_response: Handler) -> Handler:
    """Refuses HTTPS requests from an untrusted proxy, which Django would redirect without end."""
    if not settings.SECURE_SSL_REDIRECT:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.is_secure() and request.headers.get("X-Forwarded-Proto") == "https":
            advice = (
                f"Add {request.META['REMOTE_ADDR']} to BLACKJACK_TRUSTED_PROXIES if it is yours."
            )
            return bad_request(request, BadRequest(f"This came through an unknown proxy. {advice}"))
        return get_response(request)

    return middleware


def optional_api_slash(get_response: Handler) -> Handler:
    """API routes answer without their last slash, because a redirect would drop a POST's body."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith("/api/") and not request.path_info.endswith("/"):
            request.path_info += "/"
        return get_response(request)

    return middleware


def visitors_time_zone(get_response: Handler) -> Handler:
    """Uses the time zone that the browser names in its cookie, or else UTC."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(zone_named(request.COOKIES.get("tz", "UTC"))):
            return get_response(request)

    return middleware


class ExplainThrottling:
    """Answers with a 429 or a 503 when any view meets a rate limit."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return throttled(request, error) if isinstance(error, Throttled) else None
