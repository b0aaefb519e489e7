from django.urls import path

from . import report, setup, shoe

urlpatterns = [
    path("", setup.practice, name="practice"),
    path("indices/", setup.warm_indices, name="practice_indices"),
    path("tables/<id:table_id>/count/", shoe.answer, name="practice_answer"),
    path("tables/<id:table_id>/end/", shoe.end, name="practice_end"),
    path("tables/<id:table_id>/grade/", shoe.grade, name="practice_grade"),
    path("shoes/<id:shoe_id>/", report.report, name="practice_report"),
]
