"""Makes a form that is sent twice act once, and tells both requests of its success.

Use `once` on a view that redirects when it has acted and shows its form again when it has not.
Put it above any decorator that checks who is signed in:

    @once()
    @for_players
    def rename(request, player): ...

    class LedgerAdmin(ModelAdmin):
        @method_decorator(once())  # The admin's other views take it in the same way.
        def add_view(self, request, *args, **kwargs): ...

A repeat waits for the first request, even on another worker, and gets the same redirect, messages
and sign-in. The view does not run again. A refused form leaves no trace, and can be sent again.

The form needs no field of its own: Django masks the CSRF token afresh for each page, so the same
token with the same values is the same form. A script may send the unmasked token, which never
changes, so its identical request counts as a repeat for a few seconds only.

If the view calls `remember`, then `on_repeat` answers its repeats. That suits a view that shows a
page on success. A secret on that page comes from `secret_of`, so that it need not be stored.
"""

import json
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import wraps
from typing import Any, TypedDict
from weakref import WeakKeyDictionary

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import get_user
from django.contrib.messages.storage.cookie import MessageDecoder, MessageEncoder
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH, rotate_token
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from games.models import Receipt
from games.pacing import Postponed
from games.services import limits, receipts

REMEMBERED_FOR = timedelta(days=7)
ANSWERED_FOR = timedelta(minutes=15)
"""After this long, a repeat is told only that it was sent before. It gets no secret or sign-in."""
BRIEFLY = timedelta(seconds=10)
LONGEST_WAIT = timedelta(seconds=20)
POLL_SECONDS = 0.05
# The page's script draws a new seed each time that it sends a form.
VOLATILE_FIELDS = {"client_seed"}

View = Callable[..., Any]
Note = dict[str, Any]
RepeatHandler = Callable[[HttpRequest, Note], HttpResponse | None]


class Outcome(TypedDict):
    """What the first request did. It is stored in the receipt, so these keys must not change."""

    location: str
    messages: str
    note: Note | None
    showed_secret: bool
    session_before: str | None
    session_after: str | None
    csrf_changed: bool


@dataclass
class _Sending:
    """One request's sending of a form."""

    key: str
    lasts: timedelta
    session_key: str | None
    on_repeat: RepeatHandler | None
    salt: str = ""
    note: Note | None = None
    showed_secret: bool = False
    was_refused: bool = False


_sendings: WeakKeyDictionary[HttpRequest, _Sending] = WeakKeyDictionary()


def once(
    on_repeat: RepeatHandler | None = None, lasts: timedelta = REMEMBERED_FOR
) -> Callable[[View], View]:
    """`on_repeat` is given what the view remembered. If it returns None, the view runs again."""

    def decorate(view: View) -> View:
        # CSRF is checked further in, because signing in changes the token that a repeat carries.
        @csrf_exempt
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            def act(request: HttpRequest) -> Any:
                return view(request, *args, **kwargs)

            token = _csrf_token(request)
            if not token or request in _sendings:
                return csrf_protect(act)(request)
            is_masked = len(token) == CSRF_TOKEN_LENGTH
            _sendings[request] = _Sending(
                key=receipts.key_of(request.get_full_path(), token, _values(request)),
                lasts=lasts if is_masked else BRIEFLY,
                session_key=request.session.session_key,
                on_repeat=on_repeat,
            )
            return _answer(request, act)

        return guarded

    return decorate


def remember(request: HttpRequest, **note: Any) -> None:
    """Has `on_repeat` answer any repeat. The note is stored as JSON, so put no secret in it."""
    if request in _sendings:
        _sendings[request].note = note


def refuse(request: HttpRequest) -> None:
    """Says that the view has not acted, although it redirects."""
    if request in _sendings:
        _sendings[request].was_refused = True


def secret_of(request: HttpRequest) -> bytes:
    """32 unguessable bytes, the same for a form and its repeats. They cannot be had without it."""
    if request not in _sendings:
        return secrets.token_bytes(32)
    sending = _sendings[request]
    sending.showed_secret = True
    return bytes.fromhex(receipts.key_of(sending.salt, _csrf_token(request), _values(request)))


def _answer(request: HttpRequest, act: View) -> Any:
    sending = _sendings[request]
    receipt = receipts.find(sending.key)
    # Whoever holds the sign-in that the form led to must have sent it, and so needs no CSRF check.
    if receipt and _led_to(receipt, sending.session_key):
        first_reply = _repeat(request, receipt)
        if first_reply:
            return first_reply
    reply = csrf_protect(_act_or_repeat)(request, act)
    if reply.status_code == 403 and receipt and receipt.outcome:
        return _already_done(request, receipt.outcome)
    return reply


def _csrf_token(request: HttpRequest) -> str:
    if request.method != "POST":
        return ""
    in_header: str = request.META.get(settings.CSRF_HEADER_NAME, "")
    return request.POST.get("csrfmiddlewaretoken") or in_header


def _values(request: HttpRequest) -> list[tuple[str, list[str]]]:
    return sorted(field for field in request.POST.lists() if field[0] not in VOLATILE_FIELDS)


def _led_to(receipt: Receipt, session_key: str | None) -> bool:
    return bool(session_key and receipt.outcome and receipt.outcome["session_after"] == session_key)


def _act_or_repeat(request: HttpRequest, act: View) -> Any:
    limits.spend("forms", request.user.pk or request.META["REMOTE_ADDR"])
    sending = _sendings[request]
    while True:
        receipt, is_first = receipts.claim(sending.key, sending.lasts)
        if is_first:
            return _act(request, act, receipt)
        finished = _wait_for(receipt)
        if finished is None:
            continue  # The first request was refused. Running the view again shows why.
        if finished.outcome is None:
            detail = "This form was sent before, and it may have taken effect. Check first."
            return _notice(request, "Sent before", detail, status=409)
        if reply := _repeat(request, finished):
            return reply
        receipts.release(finished)


def _act(request: HttpRequest, act: View, receipt: Receipt) -> Any:
    sending = _sendings[request]
    sending.salt = receipt.salt
    csrf_secret = request.META.get("CSRF_COOKIE")
    try:
        reply = act(request)
    except (Exception, Postponed):
        receipts.release(receipt)
        raise
    if not _has_acted(sending, reply):
        receipts.release(receipt)
        return reply
    if request.session.modified and not request.session.is_empty():
        request.session.save()  # A waiting repeat reads it before the middleware would save it.
    # Iterating over the messages would mark them as shown.
    added = getattr(messages.get_messages(request), "_queued_messages", [])
    outcome = Outcome(
        location=reply.get("Location", ""),
        messages=json.dumps(added, cls=MessageEncoder),
        note=sending.note,
        showed_secret=sending.showed_secret,
        session_before=sending.session_key,
        session_after=request.session.session_key,
        csrf_changed=request.META.get("CSRF_COOKIE") != csrf_secret,
    )
    receipts.complete(receipt, dict(outcome))
    return reply


def _has_acted(sending: _Sending, reply: Any) -> bool:
    if sending.was_refused:
        return False
    if not isinstance(reply, HttpResponseRedirect):
        return sending.note is not None
    sign_in_pages = (reverse(settings.LOGIN_URL), reverse("admin:login"))
    return not reply.url.startswith(tuple(f"{page}?next=" for page in sign_in_pages))


def _wait_for(receipt: Receipt) -> Receipt | None:
    """Returns None if the first request was refused. If its worker died, there is no outcome."""
    latest: Receipt | None = receipt
    while latest and latest.outcome is None and timezone.now() < latest.made_at + LONGEST_WAIT:
        time.sleep(POLL_SECONDS)
        latest = receipts.find(receipt.key)
    return latest


@never_cache
def _notice(request: HttpRequest, title: str, detail: str, status: int) -> HttpResponse:
    return render(request, "error.html", {"title": title, "detail": detail}, status=status)


def _already_done(request: HttpRequest, outcome: Outcome) -> HttpResponse:
    """Answers 409, so that a script which meant to act a second time knows that it has not."""
    detail = "This form took effect when it was first sent. It has not been done again."
    if outcome["showed_secret"]:
        detail += " A recovery code or token is no longer shown: make a new one in Account."
    return _notice(request, "Already done", detail, status=409)


def _repeat(request: HttpRequest, receipt: Receipt) -> HttpResponse | None:
    """Returns the first request's answer, or None if that was another's or no longer holds."""
    sending = _sendings[request]
    outcome: Outcome = receipt.outcome
    if sending.session_key not in (outcome["session_before"], outcome["session_after"]):
        return None
    if timezone.now() > receipt.made_at + ANSWERED_FOR:
        return _already_done(request, outcome)
    if not _resume_sign_in(request, outcome):
        return None
    if sending.on_repeat and outcome["note"] is not None:
        sending.salt = receipt.salt
        return sending.on_repeat(request, outcome["note"])
    for message in json.loads(outcome["messages"], cls=MessageDecoder):
        messages.add_message(request, message.level, message.message, message.extra_tags)
    return HttpResponseRedirect(outcome["location"])


def _resume_sign_in(request: HttpRequest, outcome: Outcome) -> bool:
    """Gives the sign-in to a browser that missed the first reply. False means that it has ended."""
    key = outcome["session_after"]
    if key is None:
        return True
    signed_in = HttpRequest()
    signed_in.session = type(request.session)(key)
    user = get_user(signed_in)
    if not user.is_authenticated:
        return False
    if key != _sendings[request].session_key and outcome["csrf_changed"]:
        rotate_token(request)
    request.session = signed_in.session
    request.user = user
    return True
