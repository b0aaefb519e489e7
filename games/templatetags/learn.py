"""Rules in a few words, for the Learn pages."""

from django import template

from games.display.learn import rule_summary
from games.selectors.coach import books

register = template.Library()

register.filter(rule_summary.dealer_blackjack_note)
register.filter(rule_summary.summary)
register.filter("has_book", books.is_ready)
