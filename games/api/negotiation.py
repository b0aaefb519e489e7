"""Who gets the API as a page, and who as JSON."""

from django.http import HttpRequest
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request


def wants_page(request: HttpRequest) -> bool:
    """Whether a browser is asking. Preferring HTML is not enough, because Java does by default."""
    if not request.accepts("application/json"):
        return request.accepts("text/html")
    names_xhtml = "application/xhtml+xml" in request.headers.get("Accept", "")
    navigates = request.headers.get("Sec-Fetch-Mode") == "navigate"
    preferred = request.get_preferred_type(["application/json", "text/html"])
    return preferred == "text/html" and (names_xhtml or navigates)


class PagesForBrowsers(DefaultContentNegotiation):
    def get_accept_list(self, request: Request) -> list[str]:
        accepted = super().get_accept_list(request)
        asks_for_html = any(each.startswith("text/") for each in accepted)
        if asks_for_html and not wants_page(request):
            return [each for each in accepted if not each.startswith("text/")]
        return accepted
