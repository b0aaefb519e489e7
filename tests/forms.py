import re
from copy import deepcopy
from datetime import timedelta

from django.test import Client

from games.models import Receipt


class Browser(Client):
    """A client that must pass the CSRF check, and sends forms as a page gives them."""

    def __init__(self, player=None):
        super().__init__(enforce_csrf_checks=True)
        if player:
            self.force_login(player, "games.views.sessions.ModelBackend")

    def form(self, page, **values):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(page).text)[1]
        return {"csrfmiddlewaretoken": token} | values

    def twin(self):
        """Has the same cookies now. Its replies are those that this browser never sees."""
        twin = Browser()
        twin.cookies = deepcopy(self.cookies)
        return twin


def age_receipts(**age):
    for receipt in Receipt.objects.all():
        receipt.made_at -= timedelta(**age)
        receipt.expires_at -= timedelta(**age)
        receipt.save()


def secret_on(reply):
    return re.search(r'id="secret">(.*?)<', reply.text)[1]
