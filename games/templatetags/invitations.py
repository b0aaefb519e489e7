from django import template

from games.display.invitations import who_is_invited
from games.display.qr_codes import qr_code

register = template.Library()
register.filter(who_is_invited)
register.simple_tag(qr_code)
