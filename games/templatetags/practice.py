"""A ramp and a shoe's grades, for the practice table's pages."""

from django import template

from games.display.plans.spread import ramp_steps
from games.display.practice.progress import grades

register = template.Library()

register.filter(grades)
register.filter(ramp_steps)
