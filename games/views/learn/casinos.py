"""Whose rules a page teaches."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from games.engine.rules import Rules
from games.models import Casino


def chosen_casino(request: HttpRequest) -> Casino:
    """The one in the address, or else one with the usual rules."""
    if slug := request.GET.get("casino"):
        return get_object_or_404(Casino, slug=slug)
    casinos = list(Casino.objects.all())
    if not casinos:
        raise Http404
    return next((casino for casino in casinos if casino.house_rules == Rules()), casinos[-1])
