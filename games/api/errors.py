"""The API's one error shape: a code for programs and a sentence for people."""

from typing import Any

from django.core.exceptions import ObjectDoesNotExist, SuspiciousOperation
from rest_framework import exceptions
from rest_framework.exceptions import ErrorDetail
from rest_framework.response import Response
from rest_framework.settings import api_settings
from rest_framework.views import exception_handler

from games.engine.errors import Invalid, Refusal
from games.services.errors import Throttled

CODE_BY_STATUS = {
    400: "invalid",
    401: "unauthenticated",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    406: "not_acceptable",
    429: "throttled",
}
# Any other refusal is a conflict with the state of play, and gets a 409.
STATUS_BY_REFUSAL = {"invalid": 400, "forbidden": 403}


def error_body(code: str, detail: str, **more: Any) -> dict[str, Any]:
    return {"error": code, "detail": detail, **more}


def deck_error_body(detail: str) -> dict[str, Any]:
    """The deck API alone keeps to the shape of deckofcardsapi.com."""
    return {"success": False, "error": detail}


def origin_advice(csrf_reason: str) -> str | None:
    if "does not match any trusted origins" not in csrf_reason:
        return None
    return (
        "This came from a page at another address, so nothing was changed. If that address is "
        "this site's own, its host must set BLACKJACK_URL to it."
    )


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refusal):
        return _refusal_response(error)
    if isinstance(error, exceptions.ValidationError):
        return _validation_response(error.detail)
    if isinstance(error, ObjectDoesNotExist):
        error = exceptions.NotFound("There is nothing with that id.")
    elif isinstance(error, exceptions.NotAuthenticated):
        error.detail = ErrorDetail("Sign in, or send a token: POST /api/players/ makes one.")
    elif isinstance(error, exceptions.UnsupportedMediaType):
        error = exceptions.ParseError("Send JSON (Content-Type: application/json) or a form.")
    elif isinstance(error, SuspiciousOperation):
        error = exceptions.ParseError(str(error))
    response = exception_handler(error, context)
    if response is not None:
        detail = str(response.data["detail"])
        response.data = error_body(
            CODE_BY_STATUS[response.status_code], origin_advice(detail) or detail
        )
    return response


def _refusal_response(refusal: Refusal) -> Response:
    body = error_body(refusal.code, str(refusal))
    if isinstance(refusal, Throttled):
        return Response(body, status=429, headers={"Retry-After": str(refusal.seconds)})
    if isinstance(refusal, Invalid) and refusal.field:
        body["fields"] = {refusal.field: [str(refusal)]}
    return Response(body, status=STATUS_BY_REFUSAL.get(refusal.code, 409))


def _validation_response(detail: Any) -> Response:
    fields = {name: _sentences(problems) for name, problems in detail.items()}
    general = fields.pop(api_settings.NON_FIELD_ERRORS_KEY, [])
    by_field = [f"{name}: {' '.join(messages)}" for name, messages in fields.items()]
    body = error_body("invalid", " ".join([*general, *by_field]))
    if fields:
        body["fields"] = fields
    return Response(body, status=400)


def _sentences(problems: Any) -> list[str]:
    if isinstance(problems, dict):
        problems = list(problems.values())
    if isinstance(problems, list):
        return [sentence for problem in problems for sentence in _sentences(problem)]
    return [str(problems)]
