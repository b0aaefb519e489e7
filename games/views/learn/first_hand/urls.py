from django.urls import path

from . import tour

urlpatterns = [
    path("", tour.first_hand, name="first_hand"),
    path("finish/", tour.finish, name="finish_first_hand"),
]
