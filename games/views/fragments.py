"""Renders a fragment once for each content. A move changes one seat and leaves the others alone."""

import hashlib
import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

_INDENT = re.compile(r"\n\s+")


@dataclass(frozen=True)
class _Fragment:
    template: str
    digest: bytes
    context: dict[str, Any] = field(compare=False)


def render_fragment(template: str, context: dict[str, Any]) -> SafeString:
    """`context` may hold only plain values and dataclasses, whose repr says all about them."""
    if settings.DEBUG:  # Templates are being edited.
        return render_to_string(template, context)
    digest = hashlib.blake2b(repr(context).encode(), digest_size=16).digest()
    return mark_safe(_render(_Fragment(template, digest, dict(context))).decode())


@lru_cache(maxsize=3072)
def _render(fragment: _Fragment) -> bytes:
    html = render_to_string(fragment.template, fragment.context)
    fragment.context.clear()  # The cache keeps its key.
    return _INDENT.sub("\n", html).encode()  # A third of the memory.
