"""What a browser needs to install the site as an app, and to say so when it is offline."""

import base64
import hashlib
import json
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

HEADER_COLOUR = "#13161b"
ICONS = (
    ("icons/192.png", "192x192", "any"),
    ("icons/512.png", "512x512", "any"),
    ("icons/maskable.png", "512x512", "maskable"),
)
OFFLINE_SHEETS = ("css/tokens.css", "css/offline.css")


@require_safe
@cache_control(public=True, max_age=60 * 60)
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {"src": static(name), "sizes": sizes, "type": "image/png", "purpose": purpose}
        for name, sizes, purpose in ICONS
    ]
    app = {
        "name": "Blackjack",
        "description": "Free blackjack with an exact coach and shoes you can check.",
        "id": "/",
        "start_url": "/",
        "scope": "/",
        "display": "fullscreen",
        "theme_color": HEADER_COLOUR,
        "background_color": HEADER_COLOUR,
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
@conditional_page
def service_worker(request: HttpRequest) -> HttpResponse:
    """The offline page is part of the script, so a browser renews the two together.

    It is rendered without the request, and so can hold nothing of any player's.
    """
    styles = "".join(_source_of(sheet) for sheet in OFFLINE_SHEETS)
    page = render_to_string(
        "offline/page.html", {"styles": styles, "icon": _source_of("favicon.svg")}
    )
    digest = base64.b64encode(hashlib.sha256(styles.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'sha256-{digest}'; frame-ancestors 'none'"
    offline = json.dumps({"page": page, "policy": policy})
    script = render_to_string("offline/service-worker.js", {"offline": offline})
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


def _source_of(static_file: str) -> str:
    return Path(str(finders.find(static_file))).read_text(encoding="utf-8")
