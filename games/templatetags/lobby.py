"""Games and tables, for the lobby's templates."""

from django import template

from games.display import lobby, placard
from games.services.table.shortfalls import explain_shortfall

register = template.Library()

register.filter(explain_shortfall)
register.filter(lobby.company)
register.filter(lobby.free_seats)
register.filter(lobby.news)
register.filter(lobby.room_for_a_newcomer)
register.filter(lobby.seats_taken)
register.filter(placard.placard_lines)
