from django.urls import include, path

from . import commands, front, hosting, page

urlpatterns = [
    path("matches/", front.show, name="matches"),
    path("matches/host/table/", hosting.table_match, name="host_table_match"),
    path("matches/host/duplicate/", hosting.duplicate_match, name="host_duplicate_match"),
    path("matches/<id:match_id>/", page.show, name="match"),
    path("matches/<id:match_id>/join/", commands.join, name="match_join"),
    path("matches/<id:match_id>/withdraw/", commands.withdraw, name="match_withdraw"),
    path("matches/<id:match_id>/computers/", commands.set_computers, name="match_computers"),
    path("matches/<id:match_id>/start/", commands.start, name="match_start"),
    path("matches/<id:match_id>/finish/", commands.finish, name="match_finish"),
    path("matches/<id:match_id>/rematch/", commands.rematch, name="match_rematch"),
    path("", include("games.views.matches.duplicate.urls")),
]
