from django.db import Error
from django.http import HttpRequest, HttpResponse

from games.models import Casino


def healthz(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", content_type="text/plain")


def readyz(request: HttpRequest) -> HttpResponse:
    try:
        Casino.objects.exists()
    except Error:
        return HttpResponse("the database is unavailable\n", content_type="text/plain", status=503)
    return healthz(request)
