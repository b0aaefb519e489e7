from django.contrib import admin
from django.urls import include, path

from .web import health

urlpatterns = [
    path("healthz", health.healthz),
    path("readyz", health.readyz),
    path("api/", include("config.api")),
    path("", include("games.urls")),
    path("", include("scoreboard.urls")),
    path("admin/", admin.site.urls),
]

handler400 = "config.web.errors.bad_request"
handler403 = "config.web.errors.forbidden"
handler404 = "config.web.errors.not_found"
handler500 = "config.web.errors.server_error"
