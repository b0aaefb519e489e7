import django_stubs_ext
from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in

django_stubs_ext.monkeypatch()


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from .views.cookies import note_sign_in  # It needs the models, which are only now loaded.

        user_logged_in.connect(note_sign_in)
