"""Whose rules a page teaches."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from games.engine.rules import Rules
from games.models import Casino
from games.selectors.books import book_for


def chosen_casino(request: HttpRequest) -> Casino:
    """The one in the address, or else one with the usual rules."""
    if slug := request.GET.get("casino"):
        return get_object_or_404(Casino, slug=slug)
    casinos = list(Casino.objects.all())
    if not casinos:
        raise Http404
    return next((casino for casino in casinos if casino.house_rules == Rules()), casinos[-1])


def edge_in_words(rules: Rules) -> str:
    edge = book_for(rules).edge
    return f"{'Player' if edge > 0 else 'House'} edge {abs(edge):.2%}"
