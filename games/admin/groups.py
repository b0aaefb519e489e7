from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin
from django.contrib.auth.models import Group

admin.site.unregister(Group)
# Django's two-column picker fails the accessibility checks, so permissions are a plain list.
admin.site.register(Group, GroupAdmin, filter_horizontal=())
