"""The browsable API in the site's own look, with a form for whatever can be done next."""

import json
import re
from collections.abc import Mapping
from typing import Any

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from rest_framework import serializers
from rest_framework.renderers import BrowsableAPIRenderer, JSONRenderer

from .forms import BrowsableForm

_STRING = re.compile(r'("(?:[^"\\]|\\.)*")(:?)')
_SHORT_LIST = re.compile(r'\[\n((?: +(?:"[\w:]+"|null|\d+),?\n)+) *\]')


class BrowsableRenderer(BrowsableAPIRenderer):
    template = "api/browse.html"

    def get_context(
        self, data: Any, accepted_media_type: str | None, renderer_context: Mapping[str, Any]
    ) -> dict[str, Any]:
        view = renderer_context["view"]
        request = renderer_context["request"]
        text = JSONRenderer().render(data, renderer_context={"indent": 2}).decode()
        text = _SHORT_LIST.sub(lambda found: f"[{' '.join(found[1].split())}]", text)
        forms = view.browsable_forms(data) if hasattr(view, "browsable_forms") else []
        # What was typed into a refused form stays in it.
        typed_by_url = {request.path: request._request.POST} if "fields" in (data or {}) else {}
        return {
            "name": view.get_view_name(),
            "description": map(_with_code_marked, (type(view).__doc__ or "").strip().split("\n\n")),
            "needs_player": not request.user.is_authenticated and view.get_authenticators(),
            "response": renderer_context["response"],
            "content": _highlight(text, request.build_absolute_uri("/")),
            "forms": [
                {"form": form, "inputs": _inputs(form, typed_by_url.get(form.url, {}))}
                for form in forms
            ],
            "api": request.build_absolute_uri("/api/"),
            "is_root": request.path_info == "/api/",
        }


def _with_code_marked(paragraph: str) -> SafeString:
    return mark_safe(re.sub("`(.+?)`", r"<code>\1</code>", escape(paragraph)))


def _highlight(text: str, site: str) -> SafeString:
    """Escaped JSON, with its keys and strings marked and this site's addresses as links."""
    parts = []
    position = 0
    for match in _STRING.finditer(text):
        parts.append(escape(text[position : match.start()]))
        if match[2]:
            parts.append(format_html('<span class="json-key">{}</span>:', match[1]))
        elif match[1].startswith(f'"{site}'):
            parts.append(format_html('"<a href="{0}">{0}</a>"', json.loads(match[1])))
        else:
            parts.append(format_html('<span class="json-text">{}</span>', match[1]))
        position = match.end()
    return mark_safe("".join([*parts, escape(text[position:])]))


def _inputs(form: BrowsableForm, typed: Mapping[str, str]) -> list[dict[str, Any]]:
    fields = form.serializer().fields if form.serializer else {}
    inputs = []
    for name, field in fields.items():
        value = form.initial.get(name, "")
        choices = getattr(field, "choices", None)
        if isinstance(value, list):
            choices = value
            value = ""
        elif isinstance(field, serializers.BooleanField):
            choices = ["false", "true"]
        value = typed.get(name, value)
        inputs.append(
            {
                "name": name,
                "help": _with_code_marked(str(field.help_text or "")),
                "value": value,
                "choices": choices,
            }
        )
    return inputs
