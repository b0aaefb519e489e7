from django.urls import path

from . import views

urlpatterns = [
    path("stats/", views.stats, name="stats"),
    path("leaderboard/", views.leaderboard, name="leaderboard"),
    path("leaderboard/me/", views.choose_ranking, name="choose_ranking"),
]
