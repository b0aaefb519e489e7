import axes.admin  # noqa: F401 - Importing it registers its models.
from axes.models import AccessFailureLog, AccessLog
from django.contrib import admin

from . import casinos, groups, ledger, players, rounds, shoes

__all__ = ["casinos", "groups", "ledger", "players", "rounds", "shoes"]

# Only current lockouts are recorded, so these would always be empty.
admin.site.unregister([AccessLog, AccessFailureLog])

admin.site.site_header = admin.site.site_title = "Blackjack admin"
admin.site.enable_nav_sidebar = False  # The cards need the room.
admin.site.index_title = "The house"
