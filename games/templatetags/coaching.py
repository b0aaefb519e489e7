"""Values, grades and edges, for Django's templates."""

from django import template

from games.display import coaching

register = template.Library()

register.filter(coaching.better)
register.filter(coaching.cost)
register.filter(coaching.edge_in_words)
register.filter(coaching.label)
register.filter(coaching.verdict)
register.filter(coaching.worth)
