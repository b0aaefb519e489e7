"""Rules, for the templates that spell them out."""

from django import template

from games.display import rule_phrases
from games.engine.rules import Rules
from games.forms.idle_rules import rules_in_effect
from games.selectors.public.table import TableView

register = template.Library()

register.filter(rule_phrases.decks_phrase)
register.filter(rule_phrases.penetration_phrase)


@register.filter
def rules_as_played(table: TableView) -> Rules:
    return rules_in_effect(table.rules, table.limits.has_stakes)
