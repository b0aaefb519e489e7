"""Scores, the field and the daily, for the templates of duplicate matches."""

from django import template

from games.display.matches import board, daily, field, scores

register = template.Library()

register.filter(board.board_of)
register.filter(board.latest_arrivals)
register.filter(daily.card_line)
register.filter(daily.day_in_words)
register.filter(daily.days)
register.filter(daily.leaders_and_you)
register.filter(field.share_of_field)
register.filter(field.what_the_field_did)
register.filter(field.what_you_did)
register.filter(scores.bets)
register.filter(scores.how_many_finished)
register.filter(scores.ordinal)
register.filter(scores.rankings)
register.filter(scores.rounds_right)
register.filter(scores.seconds_between_looks)
