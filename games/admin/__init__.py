from django.contrib import admin

from . import rounds

__all__ = ["rounds"]

admin.site.site_header = admin.site.site_title = "Blackjack admin"
admin.site.index_title = "The house"
