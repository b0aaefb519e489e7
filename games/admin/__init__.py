import axes.admin  # noqa: F401 - Importing it registers its models.
from axes.models import AccessFailureLog, AccessLog
from django.contrib import admin

from . import casinos, entrants, groups, ledger, matches, players, rounds, shoes, tables
from .parts import repeats

__all__ = [
    "casinos",
    "entrants",
    "groups",
    "ledger",
    "matches",
    "players",
    "rounds",
    "shoes",
    "tables",
]

# Only current lockouts are recorded, so these would always be empty.
admin.site.unregister([AccessLog, AccessFailureLog])

repeats.guard(admin.site)

admin.site.site_header = "Blackjack admin"
admin.site.site_title = "Blackjack admin"
admin.site.enable_nav_sidebar = False  # The cards need the room.
admin.site.index_title = "The house"
