import django_stubs_ext
from django.apps import AppConfig

django_stubs_ext.monkeypatch()


class GamesConfig(AppConfig):
    name = "games"
