from django.urls import path

from . import calculator, chart, drills, guide

urlpatterns = [
    path("", guide.learn, name="learn"),
    path("basics/", guide.basics, name="basics"),
    path("charts/<slug:slug>/", chart.chart, name="chart"),
    path("calculator/", calculator.calculator, name="calculator"),
    path("edge/", calculator.edge, name="edge"),
    path("drills/<slug:kind>/", drills.drill, name="drill"),
    path("mistakes/<int:mistake_id>/", drills.try_again, name="try_again"),
]
