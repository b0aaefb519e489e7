"""Counts, decks and results, for the counting drills' templates."""

from django import template

from games.display import amounts
from games.display.learn.count_drills import asking, lessons, progress

register = template.Library()

register.filter(amounts.signed)
register.filter(asking.decks_phrase)
register.filter(asking.mixed)
register.filter(asking.next_speed)
register.filter(lessons.cards_by_tag)
register.filter(progress.progress_chart)
register.filter(progress.run_result)
register.filter(progress.series_name)
