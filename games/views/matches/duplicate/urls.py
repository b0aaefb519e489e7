from django.urls import path

from . import board, daily, export

urlpatterns = [
    path("matches/<id:match_id>/board/", board.show, name="match_board"),
    path("matches/<id:match_id>/rounds.csv", export.as_csv, name="match_csv"),
    path("daily/", daily.show, name="daily"),
    path("daily/play/", daily.play, name="daily_play"),
]
