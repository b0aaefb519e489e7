from django.urls import path, register_converter
from django.urls.converters import StringConverter

from .models.ids import ID_PATTERN
from .views import lobby, table


class IdConverter(StringConverter):
    regex = ID_PATTERN


register_converter(IdConverter, "id")

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("play/<slug:slug>/", lobby.sit_down, name="sit_down"),
    path("tables/<id:table_id>/", table.show, name="table"),
    path("tables/<id:table_id>/bet/", table.bet, name="bet"),
    path("tables/<id:table_id>/act/", table.act, name="act"),
    path("tables/<id:table_id>/rules/", table.rules, name="table_rules"),
    path("tables/<id:table_id>/settings/", table.settings, name="table_settings"),
]
