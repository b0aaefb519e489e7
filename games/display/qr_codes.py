from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

# A link holds the request's Host header, so its length is the caller's choice.
LONGEST_LINK = 300
QUIET_ZONE = 4


@lru_cache(maxsize=64)
def _drawing(link: str) -> SafeString:
    import segno  # Most servers start long before anybody invites, and some never need it.

    code = segno.make_qr(link, error="M")
    svg = code.svg_inline(
        border=QUIET_ZONE, light="#fff", omitsize=True, svgclass=None, lineclass=None
    )
    return mark_safe(svg)  # It holds only numbers, and none of the link's text.


def qr_code(link: str) -> str:
    """Inline SVG that fills its box. A link that is too long to scan gets none."""
    if len(link) > LONGEST_LINK:
        return ""
    return format_html(
        '<div class="qr" role="img" aria-label="QR code of the link">{}</div>', _drawing(link)
    )
