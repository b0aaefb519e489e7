"""Pages that say what is about to be done, and ask for one more press."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.templatetags.admin_urls import add_preserved_filters
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from games.models import Player


def staff_allowed(request: HttpRequest, model_admin: admin.ModelAdmin[Any], name: str) -> Player:
    """Whoever is asking, provided that they may see these rows and have the named permission."""
    staff = request.user
    is_allowed = model_admin.has_view_permission(request) and staff.has_perm(name)
    if not (is_allowed and isinstance(staff, Player)):
        raise PermissionDenied
    return staff


def keeping_filters(request: HttpRequest, model_admin: admin.ModelAdmin[Any], url: str) -> str:
    """The address, with the search and the filters of the list that this all began at."""
    filters = model_admin.get_preserved_filters(request)
    return add_preserved_filters({"preserved_filters": filters, "opts": model_admin.opts}, url)


def go_to(request: HttpRequest, model_admin: admin.ModelAdmin[Any], url: str) -> HttpResponse:
    return HttpResponseRedirect(keeping_filters(request, model_admin, url))


def ask(
    request: HttpRequest, model_admin: admin.ModelAdmin[Any], page: str, back: str, **context: Any
) -> HttpResponse:
    opts = model_admin.opts
    context |= model_admin.admin_site.each_context(request)
    context |= {"opts": opts, "back": keeping_filters(request, model_admin, back)}
    return render(request, f"admin/games/{opts.model_name}/{page}.html", context)
