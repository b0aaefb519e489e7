"""Every route in the URLconf."""

from collections.abc import Callable
from typing import NamedTuple

from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize


class Route(NamedTuple):
    pattern: str
    """As Django reports it in `resolver_match.route`."""
    regex: str
    name: str | None
    view: Callable

    @property
    def parameters(self):
        return normalize(self.regex)[0][1]

    def address(self, arguments):
        return "/" + normalize(self.regex)[0][0] % arguments

    @property
    def declared_methods(self):
        """Only the API's viewsets say which methods they take."""
        actions = getattr(self.view, "actions", {})
        return [method.upper() for method in actions if method != "head"]


def all_routes(resolver=None, pattern="", regex=""):
    for entry in (resolver or get_resolver()).url_patterns:
        whole_pattern = URLResolver._join_route(pattern, str(entry.pattern))
        whole_regex = regex + entry.pattern.regex.pattern.removeprefix("^")
        if isinstance(entry, URLResolver):
            yield from all_routes(entry, whole_pattern, whole_regex)
        else:
            yield Route(whole_pattern, whole_regex, entry.name, entry.callback)
