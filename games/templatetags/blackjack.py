"""Money, cards, seats and addresses, for Django's templates."""

from django import template

from games.display import amounts, cards, places
from games.display.learn import rule_sets

register = template.Library()

register.filter(amounts.balance)
register.filter(amounts.unsigned_count)
register.filter(amounts.gain)
register.filter(amounts.limits)
register.filter(amounts.money)
register.filter(amounts.odds)
register.filter(amounts.percent)
register.filter(amounts.unsigned_money)
register.filter(amounts.trend)
register.filter(amounts.unbroken)
register.filter(places.places)
register.filter(rule_sets.chart_url)

register.simple_tag(cards.card)
register.simple_tag(cards.cards)
register.simple_tag(cards.mini)
register.simple_tag(cards.total)
