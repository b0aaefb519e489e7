"""Matches, for the templates that all their formats share."""

from django import template
from django.http import HttpRequest
from django.urls import reverse

from games.display.matches import listing, podium, words
from games.display.table.places import initial

register = template.Library()

register.filter(initial)
register.filter(listing.match_line)
register.filter(podium.luck_in_words)
register.filter(words.duration_in_words)
register.filter(words.poll_seconds)
register.filter(words.rounds_played)
register.filter(words.spaced_code)
register.filter(words.why_closed)


@register.simple_tag
def whole_url(request: HttpRequest, route: str, *arguments: str) -> str:
    return request.build_absolute_uri(reverse(route, args=arguments))
