from django.urls import include, path, register_converter
from django.urls.converters import StringConverter

from .models.ids import ID_PATTERN
from .views import cards, history, lobby, review, seats, shoes, table


class IdConverter(StringConverter):
    regex = ID_PATTERN


register_converter(IdConverter, "id")

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("cards/<str:card>.svg", cards.svg, name="card_svg"),
    path("play/<slug:slug>/", lobby.sit_down, name="sit_down"),
    path("host/<slug:slug>/", seats.host, name="host"),
    path("learn/", include("games.views.learn.urls")),
    path("tables/<id:table_id>/", table.show, name="table"),
    path("tables/<id:table_id>/bet/", table.bet, name="bet"),
    path("tables/<id:table_id>/act/", table.act, name="act"),
    path("tables/<id:table_id>/join/", seats.join, name="join"),
    path("tables/<id:table_id>/leave/", seats.leave, name="leave"),
    path("tables/<id:table_id>/invite/", table.invite, name="invite"),
    path("tables/<id:table_id>/rules/", table.rules, name="table_rules"),
    path("tables/<id:table_id>/settings/", table.settings, name="table_settings"),
    path("tables/<id:table_id>/fairness/", shoes.fairness, name="fairness"),
    path("tables/<id:table_id>/retire/", shoes.retire, name="retire"),
    path("shoes/<id:shoe_id>/", shoes.shoe_page, name="shoe"),
    path("history/", history.history, name="history"),
    path("history/rounds.csv", history.export_csv, name="export_csv"),
    path("history/rounds.jsonl", history.export_records, name="export_records"),
    path("review/", review.review, name="review"),
    path("rounds/<id:round_id>/", history.round_page, name="round"),
    path("account/", include("games.views.accounts.urls")),
]
