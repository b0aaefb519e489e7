from django import forms
from django.contrib import admin
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.display.amounts import limits
from games.models import Casino, Round

from .parts.base import GuardedAdmin, list_link
from .parts.fields import DollarsField, RulesField


class CasinoForm(forms.ModelForm[Casino]):
    min_bet = DollarsField()
    max_bet = DollarsField(required=False, help_text="Empty for no limit, or $0 for no stakes.")
    rules = RulesField(
        required=False,
        help_text="The rules that differ from the defaults. A change applies from the next deal.",
    )


@admin.register(Casino)
class CasinoAdmin(GuardedAdmin[Casino]):
    form = CasinoForm
    list_display = ("name", "slug", "bets", "rounds")
    fields = (
        "name",
        "slug",
        "tagline",
        "felt",
        "is_real_world",
        "min_bet",
        "max_bet",
        "rules",
        "in_words",
    )
    readonly_fields = ("in_words",)

    @admin.display(description="Bets", ordering="min_bet")
    def bets(self, casino: Casino) -> str:
        return limits(casino.limits)

    @admin.display(description="History")
    def rounds(self, casino: Casino) -> SafeString:
        return list_link(Round, "Rounds", casino__id__exact=casino.pk)

    @admin.display(description="Saved rules")
    def in_words(self, casino: Casino) -> str:
        saved = Casino.objects.filter(pk=casino.pk).first() or Casino()
        return render_to_string("admin/games/rules.html", {"rules": saved.house_rules})
