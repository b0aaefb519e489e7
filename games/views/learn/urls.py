from django.urls import include, path

from . import calculator, chart, compare, drills, guide, own_rules
from .course import exam, index_plays, lessons
from .plans import page, spread, trip

urlpatterns = [
    path("", guide.learn, name="learn"),
    path("first-hand/", include("games.views.learn.first_hand.urls")),
    path("course/<slug:lesson>/", lessons.lesson, name="lesson"),
    path("course/<slug:lesson>/hands/", lessons.hands, name="lesson_hands"),
    path("exam/", exam.exam, name="exam"),
    path("exam/start/", exam.start, name="start_exam"),
    path("exam/give-up/", exam.give_up, name="give_up_exam"),
    path("count/indices/", index_plays.index_plays, name="index_plays"),
    path("count/", include("games.views.learn.counting.urls")),
    path("practice/", include("games.views.learn.practice.urls")),
    path("basics/", guide.basics, name="basics"),
    path("charts/", chart.my_chart, name="my_chart"),
    path("charts/<str:key>/", chart.chart, name="chart"),
    path("charts/<str:key>/card/", chart.wallet_card, name="wallet_card"),
    path("compare/", compare.start_comparing, name="start_comparing"),
    path("compare/<str:first_key>/<str:second_key>/", compare.compare, name="compare"),
    path("rules/", own_rules.own_rules, name="own_rules"),
    path("trip/", page.for_my_game, {"page": "trip"}, name="my_trip"),
    path("trip/<str:key>/", trip.trip, name="trip"),
    path("spread/", page.for_my_game, {"page": "spread"}, name="my_spread"),
    path("spread/<str:key>/", spread.spread, name="spread"),
    path("calculator/", calculator.calculator, name="calculator"),
    path("edge/", calculator.edge, name="edge"),
    path("edge/<str:key>/", chart.chart_edge, name="chart_edge"),
    path("drills/<slug:kind>/", drills.drill, name="drill"),
    path("mistakes/<int:mistake_id>/", drills.try_again, name="try_again"),
]
