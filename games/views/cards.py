"""Pictures of single cards, for the deck API's clients."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.display.card_images import PICTURES, card_png, card_svg
from games.engine.deck_codes import code_of

# The file names of deckofcardsapi.com, which its clients write into their pages.
_BY_CODE = {code_of(card): card for card in PICTURES} | {"aceDiamonds": "AD"}

_cached_for_a_day = cache_control(public=True, max_age=24 * 60 * 60)


@require_safe
@_cached_for_a_day
def svg(request: HttpRequest, card: str) -> HttpResponse:
    if card not in PICTURES:
        raise Http404
    return HttpResponse(card_svg(card), content_type="image/svg+xml")


def svg_by_code(request: HttpRequest, name: str) -> HttpResponse:
    return svg(request, _card_named(name))


@require_safe
@_cached_for_a_day
def png_by_code(request: HttpRequest, name: str) -> HttpResponse:
    return HttpResponse(card_png(_card_named(name)), content_type="image/png")


def _card_named(name: str) -> str:
    if name not in _BY_CODE:
        raise Http404
    return _BY_CODE[name]
