from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin
from django.contrib.auth.models import Group

admin.site.unregister(Group)
# Django's two-column picker fails axe; a plain list does not.
admin.site.register(Group, GroupAdmin, filter_horizontal=())
