from django.contrib.auth import backends


class ModelBackend(backends.ModelBackend):
    """Django's own. Sessions store this class's dotted path, so moving it would end them all."""
