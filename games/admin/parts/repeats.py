"""Makes every form in the admin act once, those of Django and of django-axes included."""

from functools import wraps
from typing import Any

from django.contrib.admin import AdminSite
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from games.once import Note, View, once, remember


def guard(site: AdminSite) -> None:
    """Every view but the login passes through `admin_view`, so that is the one place to wrap."""
    check_permission = site.admin_view

    def admin_view(view: View, cacheable: bool = False) -> View:
        # This goes outside the permission check, because a new password ends a repeat's session.
        return once(on_repeat=_close_popup)(check_permission(_noting_popups(view), cacheable))

    site.admin_view = admin_view  # type: ignore[method-assign, assignment]
    site.login = once()(site.login)  # type: ignore[method-assign]


def _noting_popups(view: View) -> View:
    """A form in a popup answers success with a page that closes it, and not with a redirect."""

    @wraps(view)
    def noting(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        reply = view(request, *args, **kwargs)
        context = getattr(reply, "context_data", None) or {}
        if "popup_response_data" in context:
            remember(request, popup_response_data=context["popup_response_data"])
        return reply

    return noting


def _close_popup(request: HttpRequest, note: Note) -> HttpResponse:
    return TemplateResponse(request, "admin/popup_response.html", note)
