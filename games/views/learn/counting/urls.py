from django.urls import path

from games.models import DrillRun

from . import drills, front

urlpatterns = [
    path("", front.counting, name="counting"),
    path("flash/", drills.drill, {"kind": DrillRun.Drill.FLASH}, name="count_flash"),
    path("countdown/", drills.drill, {"kind": DrillRun.Drill.COUNTDOWN}, name="count_countdown"),
    path("decks/", drills.drill, {"kind": DrillRun.Drill.DECKS}, name="count_decks"),
    path("true/", drills.drill, {"kind": DrillRun.Drill.TRUE}, name="count_true"),
]
