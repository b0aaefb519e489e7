from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.engine.cards import DECK
from games.selectors.card_images import card_svg


@require_safe
@cache_control(public=True, max_age=24 * 60 * 60)
def svg(request: HttpRequest, card: str) -> HttpResponse:
    if card not in DECK:
        raise Http404
    return HttpResponse(card_svg(card), content_type="image/svg+xml")
