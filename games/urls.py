from django.urls import include, path, register_converter
from django.urls.converters import StringConverter

from .models.ids import ID_PATTERN
from .views import (
    cards,
    company,
    history,
    home_screen,
    lobby,
    my_game,
    nicknames,
    reactions,
    review,
    seats,
    shoes,
    table,
)


class IdConverter(StringConverter):
    regex = ID_PATTERN


register_converter(IdConverter, "id")

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
    path("service-worker.js", home_screen.service_worker),
    path("cards/<str:card>.svg", cards.svg, name="card_svg"),
    path("static/img/<str:name>.svg", cards.svg_by_code),
    path("static/img/<str:name>.png", cards.png_by_code),
    path("my-game/", my_game.chooser, name="my_game"),
    path("my-game/<slug:slug>/", my_game.chooser, name="my_game_at"),
    path("play/", lobby.play_my_game, name="play"),
    path("play/<slug:slug>/", lobby.sit_down, name="sit_down"),
    path("host/", seats.host, name="host_my_game"),
    path("host/<slug:slug>/", seats.host, name="host"),
    path("learn/", include("games.views.learn.urls")),
    path("", include("games.views.matches.urls")),
    path("tables/<id:table_id>/", table.show, name="table"),
    path("tables/<id:table_id>/bet/", table.bet, name="bet"),
    path("tables/<id:table_id>/act/", table.act, name="act"),
    path("tables/<id:table_id>/join/", seats.join, name="join"),
    path("tables/<id:table_id>/leave/", seats.leave, name="leave"),
    path("tables/<id:table_id>/players/", company.players, name="table_players"),
    path("tables/<id:table_id>/add-computer/", company.add_computer, name="add_computer"),
    path("tables/<id:table_id>/remove-computer/", company.remove_computer, name="remove_computer"),
    path("tables/<id:table_id>/invite/", table.invite, name="invite"),
    path("tables/<id:table_id>/nickname/", nicknames.at_table, name="table_nickname"),
    path("tables/<id:table_id>/react/", reactions.react, name="react"),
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
