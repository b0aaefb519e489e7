"""Progress through the course, for the lobby and the Learn pages."""

from django import template

from games.display import amounts
from games.display.learn import questions
from games.display.learn.course import steps

register = template.Library()

register.filter(amounts.signed)
register.filter(questions.up_card)
register.filter(steps.onward)
register.filter(steps.standing)
